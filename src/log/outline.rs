//! What stands around a log's rows: titles of blocks, remarks such as `Mean: 3.5`, and the braces of
//! a tally that a program printed.

use std::collections::HashSet;
use std::rc::Rc;

use super::cell::{Kind, is_digits};
use super::dice::CheckedDice;
use super::line::Line;
use super::name::{MAX_NAME_BYTES, Name, Role};
use super::split::{self, RUNS};
use super::{excerpt, kinds, summaries};

#[derive(Default)]
pub struct Outline {
    /// The form that all titles have, if the log is in blocks.
    form: Option<String>,
    /// The number of the first block's title. Other titles may stand above it.
    start: u64,
    /// Lines that come twice are headers or slips, and no titles.
    seen: HashSet<String>,
    /// Each title names dice, so only some blocks are of those being tested.
    has_kinds: bool,
    /// Some lines start with `Rolls:`, which says that the others hold something else.
    marks_rolls: bool,
    /// Lines such as `1: 12` make a tally, which checks its own total.
    is_tally: bool,
    has_pairs: bool,
    pub part: Option<Rc<str>>,
    pub left_out: Vec<String>,
}

/// A line that could be a title, and its form: `Die 1` and `Die 2` share one, as do `Ann` and `Bo`.
fn title<'l>(line: &'l Line, dice: &CheckedDice) -> Option<(&'l str, String)> {
    let text = line.text.trim_matches(|c| split::is_blank(c) || ",;:|\"*=-#".contains(c));
    let first = text.chars().next().filter(|letter| letter.is_alphabetic())?;
    let words = text.split_whitespace().take(MAX_NAME_BYTES);
    let (words, data): (Vec<_>, Vec<_>) = words.partition(|w| dice.cell(w).kind == Kind::Text);
    let is_no_title = text.len() > MAX_NAME_BYTES
        || text.contains([',', ';', '|', '\t'])
        || data.len() > usize::from(!text.contains(':') && !words.is_empty())
        || matches!(Name::new(text).role, Some(Role::Roll | Role::Sum | Role::Count))
        || dice.cell(text).is_placeholder();
    let stem = if data.is_empty() { String::new() } else { words.concat() };
    let is_code = words.len() == 1 && (text.len() == 1 || words[0].contains(char::is_numeric));
    (!is_no_title).then(|| (text, format!("{stem} {is_code} {}", first.is_uppercase())))
}

/// The label and the pairs of `Red: {1: 95, 2: 101}` or `1=95 2=101`.
fn pairs<'l>(line: &'l Line, dice: &CheckedDice) -> Option<(&'l str, Vec<[&'l str; 2]>)> {
    let is_gap = |c| split::is_blank(c) || "})>,;'\"".contains(c);
    let (label, rest) = line.text.rsplit_once('{').unwrap_or(("", &line.text));
    let words = |part: &'l str| part.split(is_gap).filter(|w| !w.is_empty()).take(3).collect();
    let parts: Vec<Vec<_>> = rest.split([':', '=']).take(dice.values() * 100).map(words).collect();
    let pair = |(at, two): (usize, &[Vec<&'l str>])| {
        let is_whole = two[0].len() == 1 + usize::from(at > 0)
            && two[1].len() == 1 + usize::from(at + 2 < parts.len());
        let [value, count] = [*two[0].last()?, *two[1].first()?];
        (is_whole && dice.class(dice.cell(value)).is_some() && is_digits(count))
            .then_some([value, count])
    };
    let pairs: Vec<_> = parts.windows(2).enumerate().map(pair).collect::<Option<_>>()?;
    let label = label.trim_end_matches("Counter(").trim_matches(|c| is_gap(c) || ":={".contains(c));
    (!pairs.is_empty()).then_some((label, pairs))
}

impl Outline {
    pub fn of(lines: &[Line], dice: &CheckedDice, part: Option<Rc<str>>) -> Self {
        let mut outline = Self { part, ..Self::default() };
        for line in lines {
            let (label, rest) = split::at_colon(&line.text).unwrap_or_default();
            outline.marks_rolls |= Name::new(label).is(Role::Roll) && RUNS.split(rest).count() > 2;
            outline.is_tally |= dice.class(dice.cell(label)).is_some();
            let is_json = line.text.contains("\":");
            outline.has_pairs |= pairs(line, dice).is_some_and(|p| p.1.len() > 1 || is_json);
        }
        let lines: Vec<_> = lines.iter().filter(|line| !outline.is_remark(line)).collect();
        let titles: Vec<_> = lines.iter().map(|line| title(line, dice)).collect();
        let mut once = HashSet::new();
        let again = titles.iter().flatten().filter(|title| !once.insert(title.0));
        outline.seen = again.map(|title| title.0.to_owned()).collect();
        let title = |at: usize| titles[at].as_ref().filter(|one| !outline.seen.contains(one.0));
        let is_data = |text| dice.cell(text).kind != Kind::Text;
        let has_data = |at: usize| RUNS.split(&lines[at].text).any(is_data);
        let starts = (1..lines.len()).filter(|&at| title(at).is_none());
        let blocks: Vec<_> = starts.filter_map(|at| Some((at, title(at - 1)?))).collect();
        // Blocks are alike: in their titles, and in having a header or none.
        let shape = |at: usize| (has_data(at), has_data(at) && titles[at].is_some());
        if let [(start, first), _, ..] = blocks[..]
            && (0..start).all(|at| title(at).is_some() || !has_data(at))
            && blocks.iter().all(|b| b.1.1 == first.1 && shape(b.0) == (has_data(start), false))
        {
            outline.has_kinds = blocks.iter().all(|(_, title)| kinds::in_title(title.0).is_some());
            (outline.form, outline.start) = (Some(first.1.clone()), lines[start - 1].number);
        }
        outline
    }

    fn is_remark(&self, line: &Line) -> bool {
        let Some((label, rest)) = split::at_colon(&line.text) else { return false };
        let (name, values) = (Name::new(label), RUNS.split(rest).take(2).count());
        let is_other = (values == 1 && rest.contains(char::is_numeric))
            || name.suggests_counts()
            || name.is(Role::Derived);
        (self.marks_rolls && is_other)
            || (values == 1 && !self.is_tally && summaries::is_label(label))
    }

    /// Every line is a row as it stands.
    pub fn is_plain(&self) -> bool {
        self.form.is_none() && self.part.is_none() && !self.marks_rolls && !self.has_pairs
    }

    /// The rows that a line holds: none for a title or a remark, and one for each pair of a tally.
    pub fn rows(&mut self, line: Line, dice: &CheckedDice) -> Vec<Line> {
        let is_foreign = |part: &str| self.has_kinds && kinds::is_foreign(part, dice);
        let mut rows = Vec::new();
        if let Some((title, _)) = title(&line, dice).filter(|t| self.form.as_ref() == Some(&t.1))
            && self.seen.insert(title.to_owned())
        {
            self.left_out.extend(is_foreign(title).then(|| excerpt(title)));
            self.part = Some(title.into());
        } else if self.part.as_deref().is_some_and(is_foreign) {
            return rows;
        } else if self.is_remark(&line) || line.number < self.start && title(&line, dice).is_some()
        {
            self.left_out.push(excerpt(&line.text));
        } else if let Some((label, pairs)) = pairs(&line, dice).filter(|_| self.has_pairs) {
            let are_values = pairs.iter().all(|pair| dice.roll(dice.cell(pair[0])).is_some());
            let all = are_values.then_some(["value", "count"]).into_iter().chain(pairs);
            rows.extend(all.map(|pair| Line::of_texts(line.number, pair)));
            let is_name = !label.is_empty() && !Name::new(label).suggests_counts();
            self.part = is_name.then(|| label.into()).or(self.part.take());
        } else {
            rows.push(line);
        }
        self.left_out.truncate(10);
        rows.iter_mut().for_each(|row| row.part.clone_from(&self.part));
        rows
    }
}

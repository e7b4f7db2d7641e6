//! The text form that people type and `urlab replay --record` writes. docs/review.md defines it.

mod line;

pub(super) use self::line::{EXAMPLE, is_gap, without_comment};
use self::line::{KEYS, Line, SOME_STEP, is_link};
use super::turns::{Deed, Turn};
use super::{Reader, at};
use crate::error::{Error, Result};
use crate::options::value;
use crate::review::record::{Play, Shift, move_text};
use crate::rules::Rules;
use crate::sim::transcript::Roll;

const FORMAT: u32 = 1;
/// The lines that tell a game from a list of rolls.
const TELLING_LINES: usize = 200;

/// The record of a game that urlab played. `names` are by seat, as a line begins with them.
pub fn write(
    comment: &str,
    rules: &Rules,
    position: Option<&str>,
    names: [&str; 2],
    rolls: &[Roll],
) -> String {
    let comment = comment.replace(char::is_control, " ");
    let mut text = format!("# {comment}\nformat: {FORMAT}\nrules: {rules}\n");
    text.extend(position.map(|position| format!("position: {position}\n")));
    for Roll { player, roll, converted, bird, from, to, .. } in rolls {
        text += &format!("\n{} {roll}", names[*player as usize]);
        text.extend(converted.map(|throw| if throw == 0 { " no" } else { " yes" }));
        if let (&Some(from), &Some(to)) = (from, to) {
            text += &format!(" {}", move_text(rules.route(), *bird, from, to, "-"));
        }
    }
    text + "\n"
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(text.lines()).map(|(number, typed)| Line::new(number, typed))
}

fn turn(source: &str, line: &Line, rules: Option<&Rules>) -> Result<Turn> {
    line.turn(rules).map_err(|error| at(source, &line.place())(error))
}

/// Adds the games of lines that share their settings. `rules` are those of the lines above.
fn read_part(reader: &mut Reader, part: &[Line], rules: &mut Rules) -> Result<()> {
    let source = reader.source;
    let (mut settings, mut turns) = ([const { None }; KEYS.len()], Vec::new());
    for line in part.iter().filter(|line| !line.text().is_empty()) {
        match line.setting() {
            Some((key, _)) if settings[key].is_some() => {
                let error = Error::input(format!("`{}` is given a second time", KEYS[key]));
                return Err(at(source, &line.place())(
                    error.with_fix("give it once, above its game"),
                ));
            }
            Some((key, value)) => settings[key] = Some((line.place(), value)),
            None if turns.is_empty() && line.is_heading().map_err(at(source, &line.place()))? => {}
            None => turns.push(line),
        }
    }
    let [format, stated, position] = settings;
    if let Some((place, format)) = format
        && value::whole(format, FORMAT..=FORMAT).is_err()
    {
        let error =
            Error::input(format!("the format is `{format}`, and this urlab reads {FORMAT}"));
        return Err(at(source, &place)(error.with_fix("a newer urlab may read it")));
    }
    if let Some((place, spec)) = stated {
        *rules = reader.rules(spec.parse().map_err(at(source, &place)))?;
    }
    let turns: Vec<_> =
        turns.iter().map(|line| turn(source, line, Some(rules))).collect::<Result<_>>()?;
    reader.play(rules, position.map(|(_, position)| position.to_owned()), &turns)
}

/// Splits the lines where a title, a setting or a heading follows a turn and has turns below it.
fn parts(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let last_turn = lines.iter().rposition(Line::is_turn);
    let (mut parts, mut part, mut has_turns) = (Vec::new(), Vec::new(), false);
    for (index, line) in lines.into_iter().enumerate() {
        let (is_title, is_turn) = (line.is_title(), line.is_turn());
        if has_turns && !is_turn && (is_title || !line.text().is_empty()) && Some(index) < last_turn
        {
            parts.push(std::mem::take(&mut part));
            has_turns = false;
        }
        has_turns |= is_turn;
        part.extend((!is_title).then_some(line));
    }
    parts.push(part);
    parts
}

pub(super) fn read(reader: &mut Reader, text: &str) -> Result<()> {
    let attempt = |parts: &[Vec<Line>]| {
        let mut read = Reader::new(reader.source, reader.rules, reader.monitor);
        let mut rules = read.usual_rules()?;
        let outcome = parts.iter().try_for_each(|part| read_part(&mut read, part, &mut rules));
        Ok::<_, Error>((read, outcome))
    };
    let all = Vec::from_iter(lines(text));
    let has_title = all.iter().skip_while(|line| !line.is_turn()).any(Line::is_bare_title);
    let split = || attempt(&parts(lines(text).collect()));
    // Within a single game, a setting may stand anywhere and a comment may say anything.
    let whole =
        Some(attempt(&[all])?).filter(|(read, outcome)| outcome.is_ok() && read.games.len() == 1);
    let (read, outcome) = match whole {
        Some(whole) if has_title => Some(split()?).filter(|split| split.1.is_ok()).unwrap_or(whole),
        Some(whole) => whole,
        None => split()?,
    };
    *reader = read;
    outcome
}

/// The turns of every game, whatever its rules.
pub(super) fn turns(source: &str, text: &str) -> Result<Vec<Turn>> {
    lines(text).filter(Line::is_turn).map(|line| turn(source, &line, None)).collect()
}

/// The rules that the lines state.
pub(super) fn stated_rules(text: &str) -> Vec<Rules> {
    let stated =
        |line: Line| line.setting().filter(|&(key, _)| KEYS[key] == "rules")?.1.parse().ok();
    lines(text).filter_map(stated).collect()
}

pub(super) fn may_have_a_move(text: &str) -> bool {
    let is_move = |turn: Turn| matches!(turn.deed, Deed::Roll { play: Play::Move(_), .. });
    lines(text).take(TELLING_LINES).any(|line| line.turn(None).is_ok_and(is_move))
}

/// Whether most of the lines that hold more than a roll have a move such as `3-5` that goes as far
/// as the roll. Without the link, `Ann 2 3 5` may as well be two dice and their sum.
pub(super) fn is_plainly_a_game(text: &str) -> bool {
    let vote = |line: &Line| match line.turn(None) {
        Ok(Turn {
            name, deed: Deed::Roll { roll, conversion, play: Play::Move(shift) }, ..
        }) => {
            let Shift { from, to, .. } = shift;
            let fits = to == SOME_STEP || conversion.is_some() || to.checked_sub(from) == roll;
            let is_linked = line.text().matches(is_link).count() > name.matches(is_link).count();
            if fits && is_linked { 1 } else { -1 }
        }
        Ok(_) => 0,
        Err(_) => -1,
    };
    let top = Vec::from_iter(lines(text).take(TELLING_LINES));
    // A heading may name further columns, which would be taken for a part of the name.
    let is_table = top.iter().any(|line| !matches!(line.is_heading(), Ok(false)));
    !is_table && top.iter().filter(|line| line.is_turn()).map(vote).sum::<i32>() > 0
}

//! The one rule: a reading is taken only if it accounts for the log and no different reading does.

use super::counter::Counter;
use super::dice::CheckedDice;
use super::evidence::Evidence;
use super::excerpt;
use super::flags::{Flags, Shape, Skip};
use super::kinds::{self, Kinds};
use super::layout::Layout;
use super::name::Name;
use super::reading::Reading;
use super::recognise::{self, Offer};
use super::scan::Flaw;
use super::table::{Numbering, Table};
use crate::error::{Error, Result};

const MAX_SHOWN: usize = 8;

/// The first lines of a log, from which its reading is chosen.
pub struct Head<'a> {
    pub table: &'a Table<'a>,
    pub lines: &'a [&'a str],
    /// There are no more lines.
    pub is_whole: bool,
    /// Names the place of a flaw on the line with this index.
    pub place: &'a dyn Fn(usize, &Flaw) -> String,
}

/// A reading, and how it fares on the first lines.
struct Candidate {
    reading: Reading,
    doubt: Option<String>,
    flags: String,
    counts: Vec<u64>,
    /// The lines that it cannot read, and the first of them.
    flawed: usize,
    first_flaw: Option<String>,
}

pub fn choose(head: &Head, dice: &CheckedDice, flags: &Flags) -> Result<Reading> {
    let mut candidates = candidates(head, dice, flags)?;
    if flags.shape.is_none() && is_titled_as_counts(head, dice) {
        for list in
            candidates.iter_mut().filter(|c| matches!(c.reading.layout, Layout::List { .. }))
        {
            list.doubt = Some("by its title, this could be a tally that lacks its values".into());
        }
    }
    if let [Candidate { doubt: None, .. }] = &candidates[..] {
        return Ok(candidates.remove(0).reading);
    }
    candidates.iter_mut().for_each(|candidate| candidate.try_out(head, dice));
    // Readings that count the same rolls are not different.
    let mut different: Vec<Candidate> = Vec::new();
    for candidate in candidates {
        match different.iter_mut().find(|known| known.agrees_with(&candidate)) {
            Some(known) if known.doubt.is_some() && candidate.doubt.is_none() => *known = candidate,
            Some(_) => {}
            None => different.push(candidate),
        }
    }
    // A line that no reading can use tells against none of them.
    let fewest = different.iter().map(|candidate| candidate.flawed).min().unwrap_or(0);
    let accounts = |candidate: &Candidate| {
        candidate.doubt.is_none() && (candidate.flawed == fewest || fewest > 0)
    };
    if different.iter().filter(|candidate| accounts(candidate)).count() == 1 {
        different.retain(accounts);
        return Ok(different.remove(0).reading);
    }
    let slips = (head.table.rows.len() + 5) / 10;
    different.retain(|candidate| {
        candidate.flawed <= fewest + slips
            || candidate.doubt.is_none() && candidate.flawed * 2 <= head.table.rows.len()
    });
    different.sort_by_key(|candidate| candidate.flawed);
    Err(question(&different, head, dice))
}

/// A title such as `Observed counts` stands above one number for each of the dice's values.
fn is_titled_as_counts(head: &Head, dice: &CheckedDice) -> bool {
    let mut titles = head.lines.iter().take(head.table.start);
    head.table.rows.iter().map(Vec::len).sum::<usize>() == dice.values()
        && titles.any(|title| Name::new(title).suggests_counts())
}

/// The readings of the table as it stands and, where that is open, under its first row.
fn candidates(head: &Head, dice: &CheckedDice, flags: &Flags) -> Result<Vec<Candidate>> {
    let table = head.table;
    let numbering = table.numbering(dice).filter(|_| flags.shape != Some(Shape::List));
    let is_tally = matches!(flags.shape, Some(Shape::Tally | Shape::Across));
    let under_first = || offered(&table.under_first_row(), dice, flags);
    match (flags.header, numbering) {
        (Some(true), _)
            if table.rows.len() > 1 && (numbering.is_some() || table.names.is_empty()) =>
        {
            under_first()
        }
        (Some(_), _) | (None, None) => offered(table, dice, flags),
        (None, Some(Numbering::Certain)) => under_first(),
        (None, Some(numbering)) => {
            let (mut below, mut whole) = (under_first()?, offered(table, dice, flags)?);
            let is_across =
                |candidate: &Candidate| matches!(candidate.reading.layout, Layout::Across(_));
            if is_tally && below.iter().any(is_across) {
                return Ok(below);
            }
            let doubt = format!("`{}` could be a header, or rolls", excerpt(table.lines[0]));
            for candidate in below.iter_mut().filter(|candidate| !is_across(candidate)) {
                candidate.add_flag("--header yes");
                candidate.doubt.get_or_insert(doubt.clone());
            }
            for candidate in &mut whole {
                if !matches!(candidate.reading.layout, Layout::List { .. }) {
                    candidate.add_flag("--header no");
                }
                if numbering == Numbering::Likely {
                    candidate.doubt = Some(doubt.clone());
                }
                candidate
                    .reading
                    .warnings
                    .push(format!("{doubt}; it is read as rolls unless you give --header yes"));
            }
            below.append(&mut whole);
            Ok(below)
        }
    }
}

fn offered(table: &Table, dice: &CheckedDice, flags: &Flags) -> Result<Vec<Candidate>> {
    let evidence = Evidence::new(table, dice, flags)?;
    let kind = match kinds::find(&evidence)? {
        Kinds::Unsaid => None,
        Kinds::One(kind) => Some(kind),
        Kinds::Several { conditions, doubt } => {
            let mut narrowed = flags.clone();
            narrowed.conditions.extend(conditions.iter().cloned());
            let mut candidates = offered(table, dice, &narrowed)?;
            for candidate in &mut candidates {
                if candidate.doubt.replace(doubt.clone()).is_none() {
                    candidate.flags.clear();
                }
                conditions.iter().for_each(|text| candidate.add_flag(&format!("--where {text}")));
                candidate.reading.description += &format!(", in the rows of `{dice}`");
            }
            return Ok(candidates);
        }
    };
    let candidate = |offer: Offer| Candidate {
        flags: offer.layout.flags(flags),
        reading: Reading { kind: kind.clone(), ..Reading::new(offer.layout, &evidence) },
        doubt: offer.doubt,
        counts: Vec::new(),
        flawed: 0,
        first_flaw: None,
    };
    Ok(recognise::offers(&evidence)?.into_iter().map(candidate).collect())
}

impl Candidate {
    fn add_flag(&mut self, flag: &str) {
        self.flags = format!("{} {flag}", self.flags).trim_start().to_owned();
    }

    fn try_out(&mut self, head: &Head, dice: &CheckedDice) {
        if let Err(error) = self.reading.check(dice) {
            (self.flawed, self.first_flaw) =
                (head.lines.len(), error.to_string().lines().next().map(String::from));
            return;
        }
        let mut counter = Counter::new(self.reading.clone(), dice, Skip::Lines);
        for (index, line) in head.lines.iter().enumerate().skip(self.reading.start) {
            if let Some(flaw) = counter.add(line).first() {
                self.flawed += 1;
                self.first_flaw.get_or_insert_with(|| {
                    format!("{}: {}", (head.place)(index, flaw), flaw.cause)
                });
            }
        }
        self.counts = counter.sources.all.counts;
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.counts == other.counts && self.flawed == other.flawed
    }
}

/// Shows each reading with the flags that ask for it.
fn question(candidates: &[Candidate], head: &Head, dice: &CheckedDice) -> Error {
    let Some(first) = candidates.first() else {
        return Error::input(format!("no column holds rolls of `{dice}`, or a tally of them"))
            .with_fix(format!(
                "`{dice}` can show {}; name other dice as in `urlab dice d20 --log FILE`, or \
             name the column of rolls with --column",
                dice.list_values()
            ));
    };
    let doubt = candidates.iter().find_map(|candidate| candidate.doubt.as_ref());
    let (cause, mut fix) = match (candidates.len(), &first.doubt) {
        (1, Some(doubt)) => (doubt.clone(), "if this reading is right, add its flags".to_owned()),
        _ => (
            doubt.into_iter().fold("it can be read in more than one way".into(), |cause, doubt| {
                format!("{cause}: {doubt}")
            }),
            "add the flags of the right reading".to_owned(),
        ),
    };
    for candidate in candidates.iter().take(MAX_SHOWN) {
        let rolls: u64 = candidate.counts.iter().sum();
        let plural = if rolls == 1 { "" } else { "s" };
        let reach = if head.is_whole { "" } else { " in the first lines" };
        let but =
            candidate.first_flaw.as_ref().map_or(String::new(), |flaw| format!("; but {flaw}"));
        fix += &format!(
            "\n  {} ({rolls} roll{plural}{reach}{but}):\n      {}",
            candidate.reading.description, candidate.flags
        );
    }
    Error::input(cause).with_fix(fix)
}

//! The one rule: a reading is taken only if it accounts for the log and no different reading does.

use super::counter::Counter;
use super::dice::CheckedDice;
use super::evidence::Evidence;
use super::excerpt;
use super::flags::{Flags, Shape, Skip};
use super::kinds::{self, Kinds};
use super::layout::Layout;
use super::reading::Reading;
use super::recognise::{self, Offer};
use super::slips::OTHER_READINGS;
use super::source::Origin;
use super::sources::Sources;
use super::table::{Numbering, Table};
use crate::error::{Error, Result};

const MAX_SHOWN: usize = 8;

/// The first lines of a log, from which its reading is chosen.
pub struct Head<'a> {
    pub table: &'a Table<'a>,
    /// There are no more lines.
    pub is_whole: bool,
    pub origin: &'a Origin,
}

/// A reading, and how it fares on the first lines.
struct Candidate {
    reading: Reading,
    doubt: Option<String>,
    flags: String,
    counts: Vec<u64>,
    /// The lines that it cannot read, and the first of them.
    flawed: u64,
    first_flaw: Option<String>,
    /// Why those lines show the reading to be wrong.
    misreading: Option<Error>,
}

pub fn choose(head: &Head, dice: &CheckedDice, flags: &Flags) -> Result<Reading> {
    let about = |error: Error| error.about(head.origin);
    let mut candidates = candidates(head.table, dice, flags).map_err(about)?;
    if let [Candidate { doubt: None, .. }] = &candidates[..] {
        return Ok(candidates.remove(0).reading);
    }
    candidates.iter_mut().for_each(|candidate| candidate.try_out(head, dice));
    // Readings that count the same rolls are not different.
    let mut different: Vec<Candidate> = Vec::new();
    for candidate in candidates {
        let found = (&candidate.counts, candidate.flawed);
        match different.iter_mut().find(|known| (&known.counts, known.flawed) == found) {
            Some(known) if known.doubt.is_some() && candidate.doubt.is_none() => *known = candidate,
            Some(_) => {}
            None => different.push(candidate),
        }
    }
    // A line that no reading can use tells against none of them.
    let fewest = different.iter().map(|candidate| candidate.flawed).min().unwrap_or(0);
    let is_idle = |one: &Candidate| one.flawed == 0 && one.counts.iter().all(|&count| count == 0);
    let is_sound = |one: &Candidate| one.misreading.is_none() && !is_idle(one);
    let accounts = |one: &&Candidate| one.flawed == fewest || (fewest > 0 && is_sound(one));
    let sure = different.iter().filter(|one| one.doubt.is_none());
    if let [only] = Vec::from_iter(sure.filter(accounts))[..] {
        return Ok(only.reading.clone());
    }
    different.sort_by_key(|candidate| candidate.flawed);
    let (sound, wrong): (Vec<_>, Vec<_>) = different.into_iter().partition(is_sound);
    let error = wrong.into_iter().find_map(|one| one.misreading).filter(|_| sound.is_empty());
    Err(error.unwrap_or_else(|| about(question(&sound, head, dice))))
}

/// The readings of the table as it stands and, where that is open, under its first row.
fn candidates(table: &Table, dice: &CheckedDice, flags: &Flags) -> Result<Vec<Candidate>> {
    let numbering = table.numbering().filter(|_| flags.shape != Some(Shape::List));
    let is_tally = matches!(flags.shape, Some(Shape::Tally | Shape::Across));
    let may_head = numbering.is_some() || table.names.is_empty();
    let under_first = || offered(&table.under_first_row(), dice, flags);
    match (flags.header, numbering) {
        (Some(true), _) if table.rows.len() > 1 && may_head => under_first(),
        (Some(_), _) | (None, None) => offered(table, dice, flags),
        (None, Some(Numbering::Certain)) => under_first(),
        (None, Some(Numbering::Likely)) => {
            let (mut below, mut whole) = (under_first()?, offered(table, dice, flags)?);
            let is_across = |one: &Candidate| matches!(one.reading.layout, Layout::Across(_));
            if is_tally && below.iter().any(is_across) {
                return Ok(below);
            }
            let doubt = format!("`{}` could be a header, or rolls", excerpt(&table.lines[0].text));
            for candidate in below.iter_mut().filter(|candidate| !is_across(candidate)) {
                candidate.add_flag("--header yes");
                candidate.doubt.get_or_insert(doubt.clone());
            }
            for candidate in &mut whole {
                if !matches!(candidate.reading.layout, Layout::List { .. }) {
                    candidate.add_flag("--header no");
                }
                candidate.doubt = Some(doubt.clone());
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
        misreading: None,
    };
    Ok(recognise::offers(&evidence)?.into_iter().map(candidate).collect())
}

impl Candidate {
    fn add_flag(&mut self, flag: &str) {
        self.flags = format!("{} {flag}", self.flags).trim_start().to_owned();
    }

    fn try_out(&mut self, head: &Head, dice: &CheckedDice) {
        if let Err(error) = self.reading.check(dice) {
            return (self.flawed, self.misreading) = (u64::MAX, Some(error.about(head.origin)));
        }
        let sources = Sources::new(dice.values());
        let mut counter = Counter::new(self.reading.clone(), dice, Skip::Cells, sources);
        let lines = &head.table.lines[self.reading.start - head.table.start..];
        lines.iter().for_each(|line| _ = counter.add(line));
        let Counter { slips, sources, .. } = counter;
        self.misreading = slips.misreading(sources.all.rolls, dice, head.origin);
        self.first_flaw = slips.first.first().map(|(_, flaw)| flaw.cause.clone());
        (self.flawed, self.counts) = (slips.lines, sources.all.counts);
    }
}

/// Shows each reading with the flags that ask for it.
fn question(candidates: &[Candidate], head: &Head, dice: &CheckedDice) -> Error {
    if candidates.is_empty() {
        let cause = format!("no column holds rolls of `{dice}`, or a tally of them");
        let fix = format!("`{dice}` can show {}; {OTHER_READINGS}", dice.list_values());
        return Error::input(cause).with_fix(fix);
    }
    let doubt = candidates.iter().find_map(|candidate| candidate.doubt.as_deref());
    let several = (candidates.len() > 1).then_some("it can be read in more than one way");
    let cause = Vec::from_iter(several.into_iter().chain(doubt)).join(": ");
    let mut fix = match several {
        Some(_) => "add the flags of the right reading".to_owned(),
        None => "if this reading is right, add its flags".to_owned(),
    };
    let mut readings = Vec::new();
    for Candidate { reading, counts, first_flaw, flags, .. } in candidates.iter().take(MAX_SHOWN) {
        let (rolls, what) = (counts.iter().sum::<u64>(), &reading.description);
        let plural = if rolls == 1 { "" } else { "s" };
        let reach = if head.is_whole { "" } else { " in the first lines" };
        let but = first_flaw.as_ref().map_or(String::new(), |flaw| format!("; but {flaw}"));
        let what = format!("{what} ({rolls} roll{plural}{reach}{but})");
        fix += &format!("\n  {what}:\n      {flags}");
        readings.push([what, flags.clone()]);
    }
    Error::input(cause).with_fix(fix).edit(|error| error.readings = readings)
}

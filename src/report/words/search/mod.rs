//! What a search found, in sentences and tables.

mod measures;
mod thumb;

use super::Sentence;
use super::layout::{Grid, Sheet, name, wrap};
use super::number::{count, counted, listed, percent};
use super::quantity::capitalised;
use crate::analysis::Gauge;
use crate::error::Result;
use crate::experiment::wish::{Aim, Requirement};
use crate::find::{Change, Found, Measured};
use crate::game::diagram;
use crate::options::value::join_with;
use crate::rules::Rules;
use crate::stats::Estimate;

/// A winner with a longer name is left to its board and its spec.
const LONGEST_NAME: usize = 60;

/// A search's results, with the methods that put them into words.
pub struct Told {
    pub found: Found,
    pub gauges: Vec<Gauge>,
}

impl Told {
    pub fn new(found: Found) -> Result<Self> {
        let gauges = found.find.measures().into_iter().map(Gauge::parse).collect::<Result<_>>()?;
        Ok(Self { found, gauges })
    }

    /// The best candidate, or the nearest if none meets the requirements.
    pub fn winner(&self) -> &Measured {
        &self.found.shortlist[0]
    }

    /// The winner's rules, if the search was over rules.
    pub fn board(&self) -> Option<Rules> {
        let is_swept = |&axis: &usize| self.found.swept_keys[axis] != "position";
        let is_varied =
            self.found.matchup.rules.swept.iter().any(is_swept) || self.winner().listed.is_some();
        self.winner().rules.parse().ok().filter(|_| is_varied)
    }

    /// What sets a candidate apart.
    pub fn name(&self, candidate: &Measured) -> String {
        let keys = self.found.swept_keys.iter().zip(&candidate.swept);
        let keys = keys.filter_map(|(key, value)| Some(format!("{key}={}", value.as_ref()?)));
        name(&join_with(", ", candidate.listed.iter().cloned().chain(keys)))
    }

    /// The winner, as the options that play it.
    pub fn specs(&self) -> Vec<(&'static str, &str)> {
        let (winner, entry) = (self.winner(), &self.found.matchup);
        let position = entry.position.as_deref().map(|position| ("position", position));
        let opponent = (winner.opponent != winner.agent).then_some(("opponent", &*winner.opponent));
        [("rules", &*winner.rules), ("agent", &winner.agent)]
            .into_iter()
            .chain(opponent)
            .chain(position)
            .collect()
    }

    pub fn opening(&self) -> Vec<Sentence> {
        let (Found { find, binding, coverage, .. }, winner) = (&self.found, self.winner());
        let is = |at: usize| {
            format!("{} is {}", self.subject(at), self.gauges[at].in_words(winner.readings[at]))
        };
        let required = Vec::from_iter(
            find.requirements()
                .map(|(at, it)| format!("{}, and must be {}", is(at), self.limits(at, it))),
        );
        let name = Some(self.name(winner)).filter(|it| it.chars().count() <= LONGEST_NAME);
        let (name, mut sentences) = (name.unwrap_or("the one below".into()), Vec::new());
        if let Some(place) = *binding {
            let which = if coverage.is_whole() { "" } else { " that was tried" };
            sentences
                .push(Sentence::new(format!("No candidate{which} meets the requirements."), ""));
            sentences.push(Sentence::plain(format!(
                "The nearest is {name}, where {}.",
                required[place]
            )));
        } else {
            let Estimate { low, high, .. } = winner.readings[0];
            let lead = match find.aim {
                Aim::Nearest(target) if (low..=high).contains(&target) => {
                    "The best match".to_owned()
                }
                Aim::Nearest(target) => {
                    format!("Nothing reaches {}, and the nearest", self.scale(0).exact(target))
                }
                _ => "The best".to_owned(),
            };
            sentences.push(Sentence::new(
                format!("{lead} is {name}:"),
                format!(" {}{}.", is(0), self.rivals()),
            ));
            if !required.is_empty() {
                sentences.push(Sentence::plain(format!(
                    "It meets the requirements: {}.",
                    required.join("; ")
                )));
            }
        }
        let (all, tried) = (candidates(coverage.candidates), count(coverage.tried));
        sentences.push(Sentence::plain(match coverage.tried as f64 >= coverage.candidates {
            true => format!("All {all} candidates were tried."),
            false => format!(
                "The search tried {tried} of {all} candidates, so there may be a better one."
            ),
        }));
        sentences
    }

    pub fn findings(&self) -> Vec<String> {
        self.opening().iter().map(Sentence::to_string).chain(self.cautions()).collect()
    }

    pub fn cautions(&self) -> Vec<String> {
        let (Found { find, coverage, .. }, winner) = (&self.found, self.winner());
        let (required, mut cautions) = (Vec::from_iter(find.requirements()), Vec::new());
        let is_unsure = |(at, it): &&(usize, &Requirement)| {
            let ends = [winner.readings[*at].low, winner.readings[*at].high];
            !it.holds(ends) && it.excess(ends) <= 0.0
        };
        let unsure = Vec::from_iter(required.iter().filter(is_unsure).map(|it| self.subject(it.0)));
        if !unsure.is_empty() {
            let unsure = capitalised(&listed(unsure, "and"));
            cautions.push(format!(
                "{unsure} may be on either side of its limit; more games would tell."
            ));
        }
        if let Some(example) = &coverage.example {
            cautions.push(format!(
                "Passed over as not playable: {} (in one, {}).",
                count(coverage.unplayable),
                name(example)
            ));
        }
        if coverage.too_large > 0 {
            cautions.push(format!(
                "Passed over as too large to solve in this search: {}.",
                count(coverage.too_large)
            ));
        }
        cautions
    }

    fn rivals(&self) -> String {
        let scores = |one: &Measured| {
            self.found.find.aim.scores([one.readings[0].low, one.readings[0].high])
        };
        let others = self.found.shortlist[1..].iter().filter(|one| one.meets);
        match others.clone().filter(|one| scores(one)[1] >= scores(self.winner())[0]).count() {
            _ if !self.gauges[0].has_interval() => ", which may be luck".to_owned(),
            0 if others.count() == 0 => String::new(),
            0 => ", clearly ahead of the next".to_owned(),
            close => format!(", level with {} on the shortlist", counted(close as u64, "other")),
        }
    }

    pub fn shortlist(&self) -> Sheet {
        let Found { shortlist, swept_keys, games, confidence, .. } = &self.found;
        let rows = Vec::from_iter((1..).zip(shortlist));
        let mut grid = Grid::new(&rows, rows.len()).number("rank", |row| row.0.to_string());
        for at in 0..self.gauges.len() {
            let all = || shortlist.iter().map(|one| one.readings[at]);
            grid = grid.estimate(&self.heading(at), |row| {
                self.gauges[at].figure(row.1.readings[at], all())
            });
            if let Some((_, it)) = self.found.find.requirements().find(|it| it.0 == at) {
                grid = grid.marked("It misses the requirement.", |row| {
                    !it.holds([row.1.readings[at].value; 2])
                });
            }
        }
        grid = grid.varying("candidate", |row| name(row.1.listed.as_deref().unwrap_or("")));
        for (axis, key) in swept_keys.iter().enumerate() {
            grid = grid.varying(&name(key), |row| name(row.1.swept[axis].as_deref().unwrap_or("")));
        }
        let (games, level) = (counted(*games, "fresh game"), percent(*confidence));
        let note = format!(
            "Each figure is from {games}. The {level} intervals of a column all hold at once."
        );
        grid.noted(&note).sheet("Shortlist", "shortlist")
    }

    /// The changes of the winner, with those of the keys that matter most first.
    pub fn changes(&self) -> Vec<&Change> {
        let changes = &self.found.changes;
        let weight = |key| {
            let own = changes.iter().filter(|change| change.key == key);
            own.map(|change| change.difference.value.abs()).fold(0.0, f64::max)
        };
        let mut sorted = Vec::from_iter(changes);
        sorted.sort_by(|a, b| weight(b.key).total_cmp(&weight(a.key)).then(a.key.cmp(&b.key)));
        sorted
    }

    /// What the terminal shows.
    pub fn summary(&self) -> String {
        let findings = [join_with(" ", self.opening())].into_iter().chain(self.cautions());
        let findings = join_with("\n\n", findings.map(|it| wrap(&it)));
        let specs =
            self.specs().into_iter().map(|(key, spec)| format!("  {key:8}  {}", name(spec)));
        let mut parts =
            vec![format!("{} (seed {})", name(&self.found.title), self.found.seed), findings];
        parts.extend(
            self.board().map(|rules| diagram::numbered(rules.route()).trim_end().to_owned()),
        );
        parts.push(join_with("\n", specs));
        parts.extend(
            self.rules_of_thumb().into_iter().chain([self.shortlist()]).map(|it| it.terminal()),
        );
        parts.join("\n\n")
    }
}

/// `576`, or `about 1.2e21`
pub fn candidates(number: f64) -> String {
    if number < 1e15 { count(number as u64) } else { format!("about {number:.0e}") }
}

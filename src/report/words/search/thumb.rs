//! A list of preferences as rules that a person can follow.

use super::Told;
use crate::agent::feature::Feature::{self, *};
use crate::agent::priority::{PriorityKeys, Ties};
use crate::experiment::space::PREFER;
use crate::experiment::wish::Aim;
use crate::options::{Options, Spec};
use crate::report::words::layout::{Grid, Sheet};
use crate::results::split_swept_key;

/// What to do to have the feature, and to avoid it.
#[rustfmt::skip]
fn advice(feature: Feature) -> [&'static str; 2] {
    match feature {
        Capture => ["Capture a piece.", "Do not capture."],
        Rosette => ["Land on a rosette.", "Do not land on a rosette."],
        BearOff => ["Take a piece off the board.", "Do not take a piece off the board."],
        Enter => ["Bring a new piece in.", "Do not bring a new piece in."],
        Safe => ["Land where you can never be hit.", "Land on a square where pieces can be hit."],
        Escape => ["Move a piece that could be hit next.", "Leave a piece that could be hit where it is."],
        LeastRisk => ["Land where a hit is least likely.", "Land where a hit is most likely."],
        HoldMiddle => ["Take the middle rosette, and stay on it.", "Leave the middle rosette."],
        Front => ["Move your leading piece.", "Move your last piece."],
        Back => ["Move your last piece.", "Move your leading piece."],
        Counters => ["Gain the most counters.", "Gain the fewest counters."],
        Prize => ["Win the largest prize.", "Win the smallest prize."],
        Fine => ["Pay the largest fine.", "Pay the smallest fine."],
        Gamble => ["Convert the throw.", "Do not convert the throw."],
        GambleEntry => ["Convert to bring a bird in.", "Do not convert to bring a bird in."],
        Progress => ["Move furthest.", "Move least far."],
    }
}

impl Told {
    /// The winner's list, if the search was for one.
    pub fn rules_of_thumb(&self) -> Option<Sheet> {
        let key = self.found.swept_keys.iter().position(|it| split_swept_key(it).1 == PREFER)?;
        let listed = self.winner().swept[key].as_ref()?;
        let mut keys = PriorityKeys::read(&Spec::parse(&self.winner().agent).ok()?).ok()?;
        keys.set(PREFER, listed).ok()?;
        let adds = |name: &str| {
            let mut changes = self.found.changes.iter().filter(|it| it.key == key);
            let change = changes.find(|it| it.without.as_deref() == Some(name))?.difference;
            match self.found.find.aim {
                Aim::Maximise => Some(change.mirrored(0.0)),
                Aim::Minimise => Some(change),
                Aim::Nearest(_) => None,
            }
        };
        let rules = Vec::from_iter((1..).zip(listed.split('+').zip(keys.prefer?)));
        let (gap, last) = (
            self.scale(0).of_gap(),
            match keys.ties {
                Ties::Front => "move the piece that is furthest ahead",
                Ties::Random => "take any of them",
            },
        );
        let grid = Grid::new(&rules, rules.len())
            .text("rule", |(number, (_, it))| {
                format!("{number}. {}", advice(it.feature)[usize::from(it.avoid)])
            })
            .estimates(format!("adds{}", gap.noun()).trim(), gap, |(_, (name, _))| adds(name))
            .noted(&format!(
                "Go down the list, and keep the moves that follow each rule, unless none does. If \
                 several are left, {last}.{}",
                adds(rules.first()?.1.0)
                    .map_or("", |_| " A rule adds what is lost when it alone is left out.")
            ));
        Some(grid.sheet("Rules of thumb", "changes"))
    }
}

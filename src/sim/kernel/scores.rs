//! The sums of `weighted` in a race game, worked out beforehand for every kind of move.
//!
//! Rounding decides between moves whose sums are nearly equal, so the terms are added here in the
//! order in which the agent adds them.

use std::sync::OnceLock;

use crate::agent::feature::Feature;
use crate::rules::race::Race;
use crate::rules::steps::Steps;

/// A move's facts are the bits of a lane.
pub const MOST_FACTS: usize = 16;

/// Something that is true or false of a move.
#[derive(Clone, Copy)]
pub enum Fact {
    Has(Feature),
    /// This roll of the opponent's would hit the piece where it lands.
    HitBy(u8),
    /// The move starts on one of these steps of the board.
    Leaves(Steps),
}

/// For each value of some facts, the terms that they add, in order.
type Terms = Vec<[f64; 2]>;

pub struct Scores {
    pub weights: Vec<(Feature, f64)>,
    /// The facts that bear on the sum. The first is the highest bit of an index of [`Self::places`].
    pub facts: Vec<Fact>,
    terms: Vec<Terms>,
    places: OnceLock<Vec<u16>>,
}

impl Scores {
    /// `None` if the facts do not fit a lane, as with dice that show very many values.
    pub fn new(race: &Race, weights: &[(Feature, f64)]) -> Option<Self> {
        let (dice, mut facts, mut terms) = (&race.keys.dice, Vec::new(), Vec::<Terms>::new());
        let mut of_step = [0.0; 2];
        for &(feature, weight) in weights {
            match feature {
                Feature::Front => of_step[0] = weight,
                Feature::Back => of_step[1] = weight,
                Feature::LeastRisk => {
                    let mut hits = vec![0];
                    for roll in
                        dice.outcomes().iter().filter(|roll| roll.value > 0).take(MOST_FACTS + 1)
                    {
                        facts.push(Fact::HitBy(roll.value));
                        hits =
                            hits.into_iter().flat_map(|hits| [hits, hits + roll.weight]).collect();
                    }
                    let risk = |hits| f64::from(hits) / f64::from(dice.total_weight());
                    terms.push(hits.into_iter().map(|hits| [weight * -risk(hits), 0.0]).collect());
                }
                _ => {
                    facts.push(Fact::Has(feature));
                    terms.push(vec![[0.0; 2], [weight, 0.0]]);
                }
            }
        }
        // `front` and `back` are the last features of a race game. They need the digits of the step.
        if of_step != [0.0; 2] {
            let (off, digits) = (race.route.off(), race.route.steps().ilog2() + 1);
            let having = |digit| (1..off).filter(|step| step >> digit & 1 == 1).collect();
            facts.extend((0..digits).rev().map(|digit| Fact::Leaves(having(digit))));
            let ways_gone = (0..1 << digits).map(|step| f64::from(step) / f64::from(off));
            terms.push(ways_gone.map(|way| [of_step[0] * way, of_step[1] * (1.0 - way)]).collect());
        }
        let fits = facts.len() <= MOST_FACTS;
        fits.then(|| Self { weights: weights.to_vec(), facts, terms, places: OnceLock::new() })
    }

    /// For each set of facts, the number of sets with a lower sum.
    pub fn places(&self) -> &[u16] {
        self.places.get_or_init(|| {
            let sums = self.terms.iter().fold(vec![0.0], |sums, terms| {
                let with_each =
                    |sum: f64| terms.iter().map(move |[first, second]| sum + first + second);
                sums.into_iter().flat_map(with_each).collect()
            });
            let mut sorted = sums.clone();
            sorted.sort_unstable_by(f64::total_cmp);
            sums.iter().map(|sum| sorted.partition_point(|other| other < sum) as u16).collect()
        })
    }
}

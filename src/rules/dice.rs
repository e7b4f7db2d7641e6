//! Dice: how random bits become a roll, and the table that the rolls should follow.

use std::fmt;
use std::str::FromStr;

pub use super::dice_keys::MAX_ROLL;
use super::dice_keys::{BinaryKeys, FacesKeys};
use crate::error::{Error, Result};
use crate::options::kind::Kind;
use crate::options::value::{Fraction, gcd, join};
use crate::options::{Options, Spec, unknown};
use crate::rng::Stream;

/// The most that the weights of a die may add up to, in lowest terms.
const MAX_WEIGHT: u64 = 1 << 30;

/// What a "yes" makes of each throw of the tablet game's d4.
pub const CONVERTED: [u8; 5] = [0, 5, 6, 7, 10];

/// The kind of the key `dice`.
pub struct DiceSpec;

impl Kind for DiceSpec {
    type Value = Dice;

    fn names(&self) -> Vec<&'static str> {
        NAMED_DICE.map(|named| named.0).into()
    }

    fn read(&self, text: &str) -> Result<Dice> {
        text.parse()
    }

    fn write(&self, dice: &Dice) -> String {
        dice.to_string()
    }

    fn takes(&self) -> String {
        "a name, or a dice spec in round brackets".to_owned()
    }

    /// Spelled out, so that giving dice a name later changes no identity.
    fn identify(&self, dice: &Dice) -> String {
        dice.definition.to_string()
    }
}

/// Name, definition and description of each built-in dice.
pub const NAMED_DICE: [(&str, &str, &str); 7] = [
    ("four-binary", "binary:count=4", "four tetrahedra; count the marked corners up"),
    ("three-binary", "binary:count=3,no_marks=4", "three tetrahedra; no mark counts as 4"),
    ("d4", "faces:values=1+2+3+4", "one four-sided die or stick die (also `stick`)"),
    ("tablet", "tablet", "a d4, then a yes/no die; 0 is lost"),
    ("knucklebone", "faces:values=1+3+4+6,weights=1+4+4+1", "one sheep's bone; rough figures"),
    ("bell-lots", "faces:values=0+1+4+5,weights=3+3+1+1", "three lots, as R. C. Bell scores them"),
    ("yes-no", "faces:values=0+1", "the tablet game's second die; 1 is yes"),
];

/// One value that dice can show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The number of steps.
    pub value: u8,
    /// How likely it is.
    pub chance: f64,
    /// The chance in parts of [`Dice::total_weight`], for sums that must not round.
    pub(crate) weight: u32,
}

/// How the dice fall. Each die takes its own bits; the table of outcomes plays no part.
#[derive(Clone, Debug, PartialEq)]
pub enum Fall {
    /// Fair two-sided dice, one bit each. The face is the number of marks.
    Coins { mask: u32 },
    /// A d4 from two bits, and a yes/no die from a third. The face is the d4's, or 0 for a "no".
    Converting,
    /// `count` dice that each draw a number up to `last`, again if it is above, and add the
    /// number of `cuts` that it reaches to the face.
    Draws { count: u8, cuts: Vec<u32>, last: u32 },
}

impl Fall {
    /// What one draw adds to the face.
    #[inline]
    pub fn face(&self, draw: u32) -> usize {
        match self {
            Self::Coins { mask } => (draw & mask).count_ones() as usize,
            Self::Converting => ((draw >> 2 & 1) * (1 + (draw & 3))) as usize,
            Self::Draws { cuts, .. } => cuts.iter().filter(|&&cut| draw >= cut).count(),
        }
    }
}

/// The dice thrown for one roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Dice {
    definition: Spec,
    pub(crate) fall: Fall,
    /// The random bits in one draw.
    pub(crate) width: u32,
    /// The value of each face.
    pub(crate) faces: Vec<u8>,
    /// Where a roll takes four bits, as with all the usual dice: how each pattern of them falls.
    pub(crate) by_four_bits: Option<[u8; 16]>,
    outcomes: Vec<Outcome>,
    total_weight: u32,
}

impl Dice {
    pub(crate) fn from_spec(spec: &Spec) -> Result<Self> {
        let name = if spec.name == "stick" { "d4" } else { &spec.name };
        if name == "tablet" {
            spec.allow_only(&[])?;
            let chances = [0.5, 0.125, 0.125, 0.125, 0.125];
            return Ok(Self::assemble(
                spec.clone(),
                (Fall::Converting, 4),
                CONVERTED.into(),
                &chances,
                8,
            ));
        }
        if let Some((_, definition, _)) = NAMED_DICE.iter().find(|named| named.0 == name) {
            return Self::from_spec(&Spec::parse(definition)?.overlaid(spec));
        }
        match name {
            "binary" => Self::binary(spec),
            "faces" => Self::faces(spec),
            _ => Err(unknown("dice", name, Self::names())),
        }
    }

    /// Each value of a few fair two-sided dice, and the equally likely throws that give it: whether
    /// each die shows a mark.
    pub(crate) fn ways(&self) -> Option<Vec<(u8, Vec<Vec<bool>>)>> {
        let count = self.faces.len() - 1;
        let is_few = matches!(self.fall, Fall::Coins { .. }) && count <= 4;
        let ways = |outcome: &Outcome| {
            let throws = (0..1_u32 << count)
                .filter(|marks| self.faces[marks.count_ones() as usize] == outcome.value);
            (
                outcome.value,
                throws.map(|marks| (0..count).map(|die| marks >> die & 1 == 1).collect()).collect(),
            )
        };
        is_few.then(|| self.outcomes.iter().map(ways).collect())
    }

    /// For two-sided dice that rolled `value`, which of them show a mark. Every way is as likely.
    #[cfg(feature = "web")]
    pub(crate) fn marks(&self, value: u8, stream: &mut Stream) -> Vec<bool> {
        let count = if self.definition.name == "binary" { self.faces.len() - 1 } else { 0 };
        let mut left = self.faces.iter().rposition(|&face| face == value).unwrap_or(0) as u32;
        let mark = |dice| {
            let is_marked = stream.below(dice as u32) < left;
            left -= u32::from(is_marked);
            is_marked
        };
        (1..=count).rev().map(mark).collect()
    }

    /// Every name that a dice spec can start with.
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        NAMED_DICE.iter().map(|named| named.0).chain(["stick", "binary", "faces"])
    }

    fn binary(spec: &Spec) -> Result<Self> {
        spec.allow_keys(&BinaryKeys::declared())?;
        let keys = BinaryKeys::read(spec)?;
        let definition = Spec::identity_of("binary", keys.keys());
        let BinaryKeys { count, mark_chance: mark, no_marks } = keys;
        let sides = [mark.denominator - mark.numerator, mark.numerator];
        let (fall, width) = if mark == Fraction::new(1, 2) {
            (Fall::Coins { mask: (1 << count) - 1 }, width_for(count.into()))
        } else {
            draws(count, &sides)
        };
        // The binomial table, built up one die at a time.
        let [blank, marked] = sides.map(|side| side as f64 / mark.denominator as f64);
        let mut chances = vec![1.0];
        for _ in 0..count {
            let one_more = [0.0].iter().chain(&chances).map(|chance| chance * marked);
            let as_many = chances.iter().chain(&[0.0]).map(|chance| chance * blank);
            chances = one_more.zip(as_many).map(|(a, b)| a + b).collect();
        }
        let faces = [no_marks].into_iter().chain(1..=count).collect();
        let total = mark.denominator.saturating_pow(count.into()).min(MAX_WEIGHT);
        Ok(Self::assemble(definition, (fall, width), faces, &chances, total))
    }

    fn faces(spec: &Spec) -> Result<Self> {
        spec.allow_keys(&FacesKeys::declared())?;
        let FacesKeys { values, weights } = FacesKeys::read(spec)?;
        if values.is_empty() {
            return Err(Error::input("`faces` dice need their `values`")
                .with_fix("add values=1+2+3, for example"));
        }
        let weights = weights.unwrap_or_else(|| vec![Fraction::new(1, 1); values.len()]);
        let weights =
            whole_weights(&weights, values.len()).map_err(|error| error.about_key("weights"))?;
        let mut by_value = [0; MAX_ROLL as usize + 1];
        values.iter().zip(weights).for_each(|(&v, weight)| by_value[usize::from(v)] += weight);
        let common = by_value.into_iter().fold(0, gcd);
        let (faces, weights): (Vec<u8>, Vec<u64>) =
            (0..).zip(by_value.map(|w| w / common)).filter(|face| face.1 > 0).unzip();
        let total: u64 = weights.iter().sum();
        let mut definition = Spec::named("faces");
        definition.set("values", join(&faces));
        if weights.iter().any(|&weight| weight != 1) {
            definition.set("weights", join(&weights));
        }
        let chances: Vec<f64> = weights.iter().map(|&w| w as f64 / total as f64).collect();
        Ok(Self::assemble(definition, draws(1, &weights), faces, &chances, total))
    }

    fn assemble(
        definition: Spec,
        fall: (Fall, u32),
        faces: Vec<u8>,
        chances: &[f64],
        total: u64,
    ) -> Self {
        let outcome = |value| {
            let showing = faces.iter().zip(chances).filter(|(face, _)| **face == value);
            let chance: f64 = showing.map(|(_, chance)| chance).sum();
            let weight = ((chance * total as f64).round() as u32).max(1);
            (chance > 0.0).then_some(Outcome { value, chance, weight })
        };
        let outcomes = (0..=MAX_ROLL).filter_map(outcome).collect();
        let (fall, width) = fall;
        let by_four_bits =
            (width == 4).then(|| std::array::from_fn(|draw| faces[fall.face(draw as u32)]));
        Self { definition, fall, width, faces, by_four_bits, outcomes, total_weight: total as u32 }
    }

    /// The values that can come up, in rising order, with their chances.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The largest value that can come up.
    pub(crate) fn max_value(&self) -> u8 {
        self.outcomes.last().map_or(0, |outcome| outcome.value)
    }

    /// The table's common denominator, or 2³⁰ with rounded weights where that is larger.
    pub(crate) fn total_weight(&self) -> u32 {
        self.total_weight
    }

    /// The one spelling that all equal dice share, free of names. Seeds derive from it.
    pub(crate) fn definition(&self) -> &Spec {
        &self.definition
    }

    /// Throws the dice once.
    #[inline(always)]
    pub fn throw(&self, stream: &mut Stream) -> u8 {
        match &self.by_four_bits {
            Some(rolls) => rolls[stream.bits(4) as usize],
            None => {
                // By value, so that the usual case can keep its stream in registers.
                let roll;
                (roll, *stream) = self.throw_wide(stream.clone());
                roll
            }
        }
    }

    fn throw_wide(&self, mut stream: Stream) -> (u8, Stream) {
        let (count, last) = match self.fall {
            Fall::Coins { .. } | Fall::Converting => (1, u32::MAX),
            Fall::Draws { count, last, .. } => (count, last),
        };
        let draws = std::iter::repeat_with(|| stream.bits(self.width)).filter(|&draw| draw <= last);
        let face: usize = draws.take(count.into()).map(|draw| self.fall.face(draw)).sum();
        (self.faces[face], stream)
    }
}

/// Draws are 4, 8, 16 or 32 bits wide, so that eight rolls always end on a whole word.
fn width_for(bits: u32) -> u32 {
    bits.next_power_of_two().max(4)
}

/// Gives each side exactly its share of the possible draws.
fn draws(count: u8, weights: &[u64]) -> (Fall, u32) {
    let total: u64 = weights.iter().sum();
    let width = if total.is_power_of_two() && count == 1 { width_for(total.ilog2()) } else { 32 };
    let share = (1_u64 << width) / total;
    let starts = (1..weights.len()).map(|side| weights[..side].iter().sum::<u64>());
    let cuts = starts.filter(|&start| start < total).map(|start| (start * share) as u32).collect();
    (Fall::Draws { count, cuts, last: (total * share - 1) as u32 }, width)
}

/// Weights that may be decimals or fractions, as whole numbers in the same ratio.
fn whole_weights(weights: &[Fraction], values: usize) -> Result<Vec<u64>> {
    if weights.len() != values {
        return Err(Error::input(format!("{} weights for {values} values", weights.len()))
            .with_fix("give one weight for each value"));
    }
    let common = weights.iter().fold(1, |common, weight| {
        (common / gcd(common, weight.denominator) * weight.denominator).min(MAX_WEIGHT + 1)
    });
    let whole: Vec<u64> = weights.iter().map(|w| w.numerator * (common / w.denominator)).collect();
    let total = whole.iter().fold(0_u64, |total, &weight| total.saturating_add(weight));
    if total == 0 {
        return Err(Error::input("every weight is 0").with_fix("give some value a weight above 0"));
    }
    if common.max(total) > 1_000_000_000 {
        return Err(Error::input("as whole numbers, the weights add up to more than a billion")
            .with_fix("use fewer digits"));
    }
    Ok(whole)
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_spec(&Spec::parse(text)?)
    }
}

/// The built-in name if there is one, else the definition. It parses back to the same dice.
impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let definition = self.definition.to_string();
        let named = NAMED_DICE.iter().find(|named| named.1 == definition);
        f.write_str(named.map_or(&definition, |named| named.0))
    }
}

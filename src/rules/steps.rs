//! Sets of steps along a route.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Shl, Shr, Sub};

use crate::options::value::join;

/// The positions of the set bits of `word`, lowest first.
#[inline]
pub fn bits_in(mut word: u64) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as u8);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// A set of steps. Bit `s` stands for step `s`, so `<<` moves every step forward, and `>>` back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Steps(pub(crate) u64);

impl Steps {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u64::MAX);
    pub(crate) const HAND: Self = Self(1);

    #[inline(always)]
    pub(crate) const fn only(step: u8) -> Self {
        Self(1 << step)
    }

    /// The steps before `step`, from the hand on.
    pub(crate) const fn below(step: u8) -> Self {
        Self((1 << step) - 1)
    }

    /// The union. Unlike `|=`, it suits a field of a packed struct.
    #[inline(always)]
    pub(crate) fn with(self, more: Self) -> Self {
        self | more
    }

    /// This set if `condition` holds, and else none. It takes no branch.
    #[inline(always)]
    pub(crate) fn when(self, condition: bool) -> Self {
        Self(self.0 * u64::from(condition))
    }

    #[inline(always)]
    pub(crate) fn contains(self, step: u8) -> bool {
        self.0 >> step & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// The steps, lowest first.
    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = u8> + Clone {
        bits_in(self.0)
    }

    #[inline(always)]
    pub(crate) fn first(self) -> Option<u8> {
        self.iter().next()
    }
}

impl FromIterator<u8> for Steps {
    fn from_iter<I: IntoIterator<Item = u8>>(steps: I) -> Self {
        steps.into_iter().fold(Self::NONE, |set, step| set | Self::only(step))
    }
}

macro_rules! operator {
    ($trait:ident<$other:ty>::$method:ident, |$left:ident, $right:pat_param| $bits:expr) => {
        impl $trait<$other> for Steps {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $right: $other) -> Self {
                let $left = self.0;
                Self($bits)
            }
        }
    };
}

operator!(BitAnd<Self>::bitand, |a, Steps(b)| a & b);
operator!(BitOr<Self>::bitor, |a, Steps(b)| a | b);
operator!(Sub<Self>::sub, |a, Steps(b)| a & !b);
operator!(Shl<u8>::shl, |a, steps| a << steps);
operator!(Shr<u8>::shr, |a, steps| a >> steps);

impl Not for Steps {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl BitOrAssign for Steps {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// As a spec spells it: `4+8+14`, or `none`.
impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() { f.write_str("none") } else { f.write_str(&join(self.iter())) }
    }
}

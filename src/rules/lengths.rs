//! A board by the lengths of its three stretches.

use super::square::{MAX_STEPS, Row, Square, Squares, route_name};
use crate::error::{Error, Result};
use crate::options::kind::{Kind, Optional, Whole};
use crate::options::value::join;
use crate::options::{Options, Spec, options};

options! {
    /// They change `route`, which gives any that is left out.
    pub struct Lengths {
        /// sets `route`: the number of a player's own squares before the middle row
        own: Option<u8> = None, Optional("", Whole(0..=MAX_STEPS)), Never;
        /// sets `route`: the number of squares in the middle row
        shared: Option<u8> = None, Optional("", Whole(1..=MAX_STEPS)), Never;
        /// sets `route`: the number of a player's own squares after the middle row
        home: Option<u8> = None, Optional("", Whole(0..=MAX_STEPS)), Never;
    }
}

/// The keys that decide the squares of a route.
pub const SHAPE_KEYS: [&str; 4] = ["route", "own", "shared", "home"];

/// `None` if the route does not consist of the three stretches.
fn stretches(mut route: &[Square]) -> Option<[u8; 3]> {
    let lengths = [Row::Own, Row::Middle, Row::Own].map(|row| {
        let length = route.iter().take_while(|square| square.row == row).count();
        route = &route[length..];
        length as u8
    });
    route.is_empty().then_some(lengths)
}

/// The last stretch turns back, as on the real board, unless it would meet the first.
fn squares([own, shared, home]: [u8; 3]) -> Vec<Square> {
    let last = |at| if own + home <= shared { shared - at } else { shared.max(own + 1) + at };
    let own_square = |column| Square { row: Row::Own, column };
    ((1..=own).rev().map(own_square))
        .chain((1..=shared).map(|column| Square { row: Row::Middle, column }))
        .chain((0..home).map(last).map(own_square))
        .collect()
}

impl Lengths {
    /// `spec` with the route that its lengths give, and with rosettes if it names none.
    pub fn spelled_out(spec: &Spec) -> Result<Spec> {
        let (given @ Self { own, shared, home }, mut spec) = (Self::read(spec)?, spec.clone());
        if given == Self::default() {
            return Ok(spec);
        }
        let name = spec.text("route").unwrap_or("bell").to_owned();
        let base = Squares.read(&name).map_err(|error| error.about_key("route"))?;
        let old = stretches(&base);
        let length = |at: usize| [own, shared, home][at].or(old.map(|old| old[at]));
        let [Some(own), Some(shared), Some(home)] = [0, 1, 2].map(length) else {
            return Err(Error::input(format!(
                "the route `{name}` is not a stretch of own squares, a middle row and a way home"
            ))
            .with_fix("give all of `own`, `shared` and `home`, or none of them"));
        };
        let route =
            if old == Some([own, shared, home]) { base } else { squares([own, shared, home]) };
        let name = route_name(&route);
        spec.set("route", name.map_or_else(|| join(&route), String::from));
        if name.is_none() && spec.text("rosettes").is_none() {
            let usual = [(own > 0, own), (shared > 3, own + 4), (home > 0, own + shared + home)];
            spec.set("rosettes", join(usual.iter().filter(|it| it.0).map(|it| it.1)));
        }
        Ok(spec)
    }
}

#[cfg(test)]
#[test]
fn lengths_give_the_boards_that_they_describe() {
    let rules = |spec: &str| spec.parse::<super::Rules>().map(|rules| rules.identity());
    for (by_lengths, by_squares) in [
        ("finkel:own=4,shared=8,home=2", "finkel"),
        ("masters:own=4,shared=8,home=2", "masters:route=bell"),
        ("finkel:shared=12,home=0", "finkel:route=straight"),
        ("finkel:own=3,shared=6,home=1", "finkel:route=O3-O1+M1-M6+O6,rosettes=O1+M4+O6"),
        ("finkel:shared=4", "finkel:route=O4-O1+M1-M4+O5+O6,rosettes=O1+M4+O6"),
        ("aseb:own=0,rosettes=2", "aseb:route=M1-M12,rosettes=M2"),
        ("finkel:own=0,shared=3,home=0", "finkel:route=M1-M3,rosettes=none"),
    ] {
        assert_eq!(rules(by_lengths).unwrap(), rules(by_squares).unwrap(), "{by_lengths}");
    }
    assert!(rules("masters:own=2").unwrap_err().to_string().contains("give all of"));
    assert!(rules("finkel:shared=60").unwrap_err().to_string().contains("66 steps"));
}

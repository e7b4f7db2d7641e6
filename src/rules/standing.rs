//! How much of a rule set rests on finds, on the tablet, on a scholar's reading, on modern habit,
//! or on nobody but us.

use super::any::Rules;

/// Where a rule comes from, from the firmest source to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Find,
    Tablet,
    Reconstruction,
    Convention,
    Ours,
    Yours,
}

impl Layer {
    pub fn name(self) -> &'static str {
        ["find", "the tablet", "reconstruction", "convention", "our choice", "your choice"]
            [self as usize]
    }
}

/// A source, the keys whose change would make the statement untrue, and the statement.
type Claim = (Layer, &'static [&'static str], &'static str);

use Layer::{Convention, Find, Ours, Reconstruction, Tablet};

const EARLY_BOARD: Claim =
    (Find, &["rosettes"], "The board of 20 squares with five rosettes, from Ur (2600-2400 BC).");
const LATE_BOARD: Claim =
    (Find, &["rosettes"], "The club-shaped board of 20 squares, as found in Egypt (1550-1295 BC).");
const NO_RULES: Claim = (
    Convention,
    &[],
    "Racing, capturing and bearing off: no rules survive for these pieces and boards.",
);
const BELL: Claim = (Convention, &["route"], "Bell's route; no source gives one.");
const TO_HAND: Claim = (
    Ours,
    &["captured_to"],
    "A captured piece goes to the hand; \"the start square\" can be read as step 1 too (captured_to).",
);

#[rustfmt::skip]
fn claims(preset: &str) -> &'static [Claim] {
    match preset {
        "finkel" => &[
            (Find, &["pieces"], "Seven pieces a side."),
            (Find, &["dice"], "Tetrahedral dice with marked corners."),
            (Reconstruction, &["rosette_rolls_again"], "The extra roll on a rosette is Irving Finkel's suggestion, not a recorded rule."),
            NO_RULES,
            BELL,
            (Convention, &["dice"], "Four dice to a throw, and no move when none shows a mark."),
            (Convention, &["safe_rosettes"], "A piece on a rosette is safe."),
            (Convention, &["exact_exit"], "Bearing off takes the exact roll."),
        ],
        "kendall" => &[
            (Reconstruction, &["safe_rosettes", "rosette_rolls_again"], "Timothy Kendall's view: marked squares are havens, and give no extra roll."),
            NO_RULES,
            BELL,
            (Ours, &["dice"], "Four tetrahedra; the finds also allow a stick die (dice=stick)."),
            (Ours, &["exact_exit"], "The exact roll to bear off (exact_exit)."),
        ],
        "twenty-squares" => &[
            NO_RULES,
            (Convention, &[], "The preset is a modern adaptation, with five pieces and a d4, in which only a player's first four squares are safe."),
            TO_HAND,
        ],
        "aseb" => &[NO_RULES, (Convention, &[], "The preset follows RoyalUr.net.")],
        "masters" => &[NO_RULES, (Convention, &[], "The preset follows RoyalUr.net since 2024.")],
        "blitz" => &[NO_RULES, (Convention, &[], "The preset follows RoyalUr.net.")],
        "playur" => &[
            NO_RULES,
            BELL,
            (Convention, &["stack"], "Pieces stack on rosettes, as played online. We know these rules at second hand."),
            (Ours, &["stack"], "With captured_to=first-square, a captured piece goes to step 1 if it could land there."),
        ],
        "rc-bell" => &[
            NO_RULES,
            BELL,
            (Convention, &[], "The preset follows R. C. Bell (1960), without his pool. We know his rules at second hand."),
        ],
        _ => &[
            (Tablet, &[], "BM 33333B (Babylon, 177 BC) names five birds, the throws that enter them, and gains and losses at marked squares. It gives no route."),
            (Reconstruction, &[], "Irving Finkel's reading (2007): the route, a d4 converted by a yes/no die, and counters won on rosettes and paid for passing them."),
            (Reconstruction, &["counters", "stake"], "25 counters each, 10 of them staked in the pool (counters, stake)."),
            (Reconstruction, &[], "By default the birds are worth 3, 4, 4, 4 and 5 counters (swallow_value and so on)."),
            (Reconstruction, &["swallow_entry"], "The Swallow \"probably\" enters on step 4 (swallow_entry)."),
            (Reconstruction, &["rosette_rolls_again"], "No extra roll; the British Museum's leaflet gives one (rosette_rolls_again)."),
            (Ours, &[], "Converting is offered only when a yes would leave a move."),
            (Ours, &["debt"], "A payment stops at what the purse or the pool holds (debt)."),
            (Ours, &["pool_to"], "What is left in the pool goes to nobody; Finkel does not say (pool_to)."),
            (Ours, &["entry_order"], "A knocked-off bird needs only its entry throw (entry_order)."),
            (Ours, &["fine"], "Every rosette passed is fined, forced or not (fine)."),
            (Ours, &["sharing"], "Birds do not share a square, though Finkel allows that two might (sharing)."),
            (Ours, &["penalty"], "The loser pays the value of each bird left on the board; no amount is recorded (penalty)."),
        ],
    }
}

impl Rules {
    /// What these rules rest on. A claim about a key that the user changed is left out.
    pub(crate) fn standing(&self) -> Vec<(Layer, String)> {
        let changes = self.changes();
        let board = self
            .route()
            .name()
            .map(|route| if route == "straight" { LATE_BOARD } else { EARLY_BOARD });
        let holds = |claim: &&Claim| claim.1.iter().all(|key| changes.text(key).is_none());
        let kept = board
            .iter()
            .chain(claims(&changes.name))
            .filter(holds)
            .map(|claim| (claim.0, claim.2.to_owned()));
        let yours =
            changes.options.iter().map(|(key, value)| (Layer::Yours, format!("{key} = {value}")));
        kept.chain(yours).collect()
    }
}

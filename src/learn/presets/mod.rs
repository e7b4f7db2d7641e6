//! The presets' nets, which are built in, and the start that they give to the nets of other rules.
//!
//! The script `make` in this folder trains them again, to the same bytes.

use fearless_simd::Level;

use super::file::{Origin, TrainedNet};
use super::inputs::{Kinship, Learnable};
use super::net::{Net, Shape};
use super::recipe::Recipe;
use super::vector::Row;
use crate::game::Objective;
use crate::options::Spec;

const NETS: [(&str, &[u8]); 9] = [
    ("finkel", include_bytes!("finkel.net")),
    ("kendall", include_bytes!("kendall.net")),
    ("twenty-squares", include_bytes!("twenty-squares.net")),
    ("aseb", include_bytes!("aseb.net")),
    ("masters", include_bytes!("masters.net")),
    ("blitz", include_bytes!("blitz.net")),
    ("playur", include_bytes!("playur.net")),
    ("rc-bell", include_bytes!("rc-bell.net")),
    ("tablet", include_bytes!("tablet.net")),
];
const NETS_FOR_COUNTERS: [(&str, &[u8]); 2] = [
    ("tablet", include_bytes!("counters.net")),
    ("tablet:debt=true", include_bytes!("counters-with-debt.net")),
];

/// The presets of one kind of game, with their nets' files.
fn presets<G: Learnable>(objective: Objective) -> impl Iterator<Item = (G, &'static [u8])> {
    let nets: &[_] = if objective.is_race() { &NETS } else { &NETS_FOR_COUNTERS };
    nets.iter().filter_map(|&(name, bytes)| Some((name.parse().ok()?, bytes)))
}

fn open(bytes: &[u8]) -> TrainedNet {
    TrainedNet::from_bytes(bytes).expect("a built-in net is whole")
}

/// The file of the net of `recipe` for `game`, if that is built in.
pub fn file<G: Learnable>(game: &G, recipe: &Recipe) -> Option<&'static [u8]> {
    let objective = recipe.objective;
    let identity = recipe.is_usual().then(|| game.net_identity(objective))?;
    let found = presets::<G>(objective).find(|(it, _)| it.net_identity(objective) == identity);
    found.map(|(_, bytes)| bytes)
}

/// The net in that file.
pub fn built_in<G: Learnable>(game: &G, recipe: &Recipe) -> Option<TrainedNet> {
    let TrainedNet { origin, net, .. } = open(file(game, recipe)?);
    Some(TrainedNet::new(Origin { recipe: recipe.clone(), ..origin }, net, Level::new()))
}

/// The preset whose net the training of `recipe` starts from, and that net's weights for `game`.
///
/// It is the first with the same route and the fewest keys that differ. On another route, a
/// preset's net ends up weaker than one from random weights.
pub fn start<G: Learnable>(game: &G, recipe: &Recipe) -> Option<(G, Net)> {
    if !recipe.is_usual() {
        return None;
    }
    // Keys are compared as identities spell them, so that equal rules get the same net.
    let (own, keys) = (Spec::identity_of("", game.keys()), game.keys());
    let distance = |preset: &G| {
        let its = Spec::identity_of("", preset.keys());
        keys.iter().filter(|key| own.text(key.name) != its.text(key.name)).count()
    };
    let alike = presets::<G>(recipe.objective)
        .filter(|(it, _)| it.route().squares() == game.route().squares());
    let (preset, bytes) = alike.min_by_key(|(preset, _)| distance(preset))?;
    let net = handed_down(&open(bytes).net, &preset, game);
    Some((preset, net))
}

/// The net of `parent`, with its weights moved to the inputs of `game`.
fn handed_down<G: Learnable>(net: &Net, parent: &G, game: &G) -> Net {
    let (old, new) = (net.shape, Shape::new(game, net.shape.hidden, net.objective));
    let Kinship { counterparts, spare } = game.kinship(parent);
    let block = |rows: &Vec<Row>| {
        let mut block = vec![Row::ZERO; new.rows()];
        for (input, counterpart) in counterparts.iter().enumerate() {
            for waits in [false, true] {
                let row = block[Shape::input_row(input, waits)].0.as_flattened_mut();
                for (unit, weight) in row.iter_mut().enumerate() {
                    let of = |&input: &usize| {
                        i32::from(rows[Shape::input_row(input, waits)].0.as_flattened()[unit])
                    };
                    // Each piece has one input on, so the pieces can share the spare ones' weight.
                    let share = spare.iter().map(of).sum::<i32>() / i32::from(new.pieces);
                    *weight = (counterpart.as_ref().map_or(0, of) + share) as i16;
                }
            }
        }
        // The inputs of the counters follow those of the pieces.
        block[Shape::input_row(game.inputs(), false)..new.input_rows()]
            .copy_from_slice(&rows[Shape::input_row(parent.inputs(), false)..old.input_rows()]);
        let off = |own: u8| (own + old.pieces).saturating_sub(new.pieces);
        for (roller, waiter) in (0..new.pieces).flat_map(|a| (0..new.pieces).map(move |b| (a, b))) {
            block[new.output_row(roller, waiter)] = rows[old.output_row(off(roller), off(waiter))];
        }
        block
    };
    Net { shape: new, blocks: net.blocks.iter().map(block).collect(), ..*net }
}

//! The messages to an external agent, and the reading of its answers.
//!
//! Fields may be added within a version. Changing or removing one needs a new version.

use std::fmt::Display;

use serde_json::{Map, Value, json};

use crate::agent::interface::NewGame;
use crate::error::{Error, Result};
use crate::game::{Action, Actions, Game, Node, Seat};
use crate::options::Key;
use crate::options::value::join_with;
use crate::rules::dice::Dice;

const VERSION: u64 = 1;
/// How much of a bad answer a message repeats.
const QUOTED_CHARACTERS: usize = 200;
/// The keys that [`hello`] always lists. It lists any other only if it differs from the default,
/// so that a program can refuse a rule that it does not know.
const BASIC_KEYS: &str = "pieces route rosettes dice safe_rosettes rosette_rolls_again \
    capture_rolls_again exact_exit captured_to counters stake swallow_value storm_bird_value \
    raven_value rooster_value eagle_value swallow_entry entry_order sharing fine penalty";

/// The first message: the version and the rules.
pub fn hello<G: Game>(game: &G) -> Value {
    let route = game.route();
    let table = |dice: &Dice| -> Value {
        dice.outcomes().iter().map(|o| json!({ "value": o.value, "chance": o.chance })).collect()
    };
    let is_listed =
        |key: &Key| key.value != key.default || BASIC_KEYS.split(' ').any(|it| it == key.name);
    let options =
        game.keys().into_iter().filter(is_listed).map(|key| (key.name.into(), key.value.into()));
    let birds = game.birds().iter().map(|bird| {
        json!({
            "name": bird.name,
            "entry_throw": bird.entry_throw,
            "entry_step": bird.entry_step,
            "value": bird.value,
        })
    });
    json!({
        "type": "hello",
        "protocol": VERSION,
        "kind": G::KIND,
        "rules": game.rules().to_string(),
        "options": options.collect::<Map<_, _>>(),
        "squares": route.squares().iter().map(ToString::to_string).collect::<Value>(),
        "off": route.off(),
        "rosettes": route.rosettes.iter().collect::<Value>(),
        "safe": (1..route.off()).filter(|&step| game.is_safe(step)).collect::<Value>(),
        "dice": game.dice().iter().map(table).collect::<Value>(),
        "birds": birds.collect::<Value>(),
    })
}

pub fn new_game(new: NewGame) -> Value {
    json!({ "type": "game", "number": new.number, "seat": new.seat, "seed": new.seed })
}

/// Asks for a choice. `id` counts the game's questions, and must come back with the answer.
pub fn question<G: Game>(game: &G, state: &G::State, id: u64) -> Value {
    let notation = game.notation(state);
    json!({
        "type": "choose",
        "id": id,
        // Programs may read every step of this field as a number.
        "position": notation.replace('k', "0"),
        "notation": notation,
        "throw": game.throw(state),
        "state": view(game, state, game.mover(state)),
        "actions": actions(game, state),
    })
}

/// The pieces and counters as `seat` sees them.
fn view<G: Game>(game: &G, state: &G::State, seat: Seat) -> Value {
    let mut view = json!({
        "mine": *game.pieces(state, seat),
        "theirs": *game.pieces(state, seat.other()),
    });
    if game.counters_each().is_some() {
        for (whose, seat) in [("my", seat), ("their", seat.other())] {
            let entered =
                (0..game.birds().len()).map(|bird| game.entered(state, seat) >> bird & 1 != 0);
            view[format!("{whose}_counters")] = game.balance(state, seat).into();
            view[format!("{whose}_entered")] = entered.collect();
        }
        view["pool"] = game.pool(state).into();
    }
    view
}

/// Each legal action with all that follows from it, so that an agent needs no rules of its own.
fn actions<G: Game>(game: &G, state: &G::State) -> Value {
    let seat = game.mover(state);
    let describe = |action: Action| {
        let after = game.after_action(state, action);
        let Some(moved) = game.preview(state, action) else {
            let after_yes = game.after_throw(&after, 1);
            return json!({
                "action": action.index(),
                "converts": true,
                "throw": game.throw(&after_yes),
                "actions": actions(game, &after_yes),
            });
        };
        let wins = game.node(&after) == Node::End(seat);
        json!({
            "action": action.index(),
            "converts": false,
            "from": moved.from,
            "to": moved.to,
            "captures": moved.captures,
            "rosette": moved.rosette,
            "bears_off": moved.bears_off,
            "rolls_again": !wins && game.mover(&after) == seat,
            "wins": wins,
            "risk": game.hit_chance(&after, seat, moved.to),
            "fine": moved.fine,
            "prize": moved.prize,
            "after": view(game, &after, seat),
        })
    };
    game.actions(state).map(describe).collect()
}

/// Reads the answer to [`hello`].
pub fn read_greeting(line: &[u8]) -> Result<()> {
    let [version] = read(line, ["protocol"], &format!(r#"{{"protocol": {VERSION}}}"#))?;
    if version != VERSION {
        let cause = format!("it speaks protocol {version}, and this urlab speaks {VERSION}");
        return Err(Error::Failed(cause));
    }
    Ok(())
}

/// Reads the answer to [`question`].
pub fn read_choice(line: &[u8], id: u64, legal: Actions) -> Result<Action> {
    let example = format!(r#"{{"id": {id}, "action": {}}}"#, legal.0.trailing_zeros());
    let [answered, chosen] = read(line, ["id", "action"], &example)?;
    if answered != id {
        return Err(Error::Failed(format!(
            "it answered question {answered} when asked question {id}\n\
             help: write one line for each `choose` message, with that message's `id`"
        )));
    }
    legal.into_iter().find(|action| action.index() as u64 == chosen).ok_or_else(|| {
        let legal = join_with(", ", legal.map(Action::index));
        Error::Failed(format!("it chose action {chosen}, which is not legal; those are {legal}"))
    })
}

/// The whole numbers under `keys` in a line that should look like `example`.
fn read<const N: usize>(line: &[u8], keys: [&str; N], example: &str) -> Result<[u64; N]> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let bad = |cause: &dyn Display| {
        Error::Failed(format!(
            "it answered `{}`, which {cause}\n\
             help: answer with a line such as {example}, and print all else to standard error",
            quoted(&String::from_utf8_lossy(line))
        ))
    };
    let answer: Map<String, Value> =
        serde_json::from_slice(line).map_err(|_| bad(&"is not a JSON object"))?;
    if let Some(reason) = answer.get("error").and_then(Value::as_str) {
        return Err(Error::Failed(format!("it gave up: {}", quoted(reason))));
    }
    let mut numbers = [0; N];
    for (number, key) in numbers.iter_mut().zip(keys) {
        // Some languages write every number with a point.
        let given = answer.get(key).and_then(Value::as_f64);
        let whole = given.filter(|given| (0.0..1e15).contains(given) && given.fract() == 0.0);
        *number = whole.ok_or_else(|| bad(&format!("has no whole number under `{key}`")))? as u64;
    }
    Ok(numbers)
}

/// The start of a program's text, fit to print.
fn quoted(text: &str) -> String {
    let mut letters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = letters.by_ref().take(QUOTED_CHARACTERS).collect();
    start + if letters.next().is_some() { "..." } else { "" }
}

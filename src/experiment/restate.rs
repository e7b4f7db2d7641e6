//! The experiment as a file that runs, rebuilt from `run.json` for a reader who has only the page.

use serde::Deserialize;
use serde_json::Value;

use crate::experiment::file::Kind;
use crate::experiment::plan::Throw;
use crate::options::{Spec, fold_name};
use crate::results::{Manifest, MatchupEntry, Named, split_swept_key};
use crate::rules::race::RaceKeys;
use crate::table::grouped;

/// The keys that a file without agents has no use for.
const OF_GAMES: [&str; 6] = ["games", "rules", "pairing", "start", "max_rolls", "precision"];

/// One use of a name, such as `short:dice=d4` in the list of rule sets.
struct Use {
    /// As its heading spells it.
    name: String,
    /// The options given with it there.
    given: Spec,
    /// The built-in name and all the options that it stood for.
    resolved: Spec,
}

impl Use {
    fn new(written: &str, resolved: &str) -> Option<Self> {
        // A name of the user's may hold a colon.
        let (name, given) = match Spec::parse(written) {
            Ok(given) => (written.split(':').next()?, given),
            Err(_) => (written, Spec::named(written)),
        };
        Some(Self { name: name.to_owned(), given, resolved: Spec::parse(resolved).ok()? })
    }

    fn of(named: &Named, entry: &MatchupEntry, swept_keys: &[String]) -> Option<Self> {
        let mut found = Self::new(&named.family, &named.spec)?;
        for &axis in &named.swept {
            found.given.set(split_swept_key(&swept_keys[axis]).1, entry.swept.get(axis)?.as_ref()?);
        }
        Some(found)
    }

    /// The dice that this rule set was given by name.
    fn dice(&self) -> Option<Self> {
        Self::new(self.given.text("dice")?, self.resolved.text("dice")?)
    }

    /// The board that this rule set was given, if it is one of the user's.
    fn own_board(&self) -> Option<Self> {
        let (name, mut board) = (self.given.text("route")?, Spec::named("board"));
        board.set("route", name);
        RaceKeys::from_spec(&board).err()?;
        for key in ["route", "rosettes"] {
            board.set(key, self.resolved.text(key)?);
        }
        let mut given = self.given.clone();
        given.options.retain(|option| option.0 == "rosettes");
        Some(Self { name: name.to_owned(), given, resolved: board })
    }
}

/// The definition of each name. It holds an option if all uses that did not set it have the same
/// value. Where they differ, the value follows from another option, as rosettes do from a route.
fn definitions<'a>(uses: impl IntoIterator<Item = &'a Use>) -> Vec<(&'a str, Spec)> {
    let define = |(_, mut uses): (String, Vec<&'a Use>)| {
        uses.sort_by_key(|one| one.given.options.len());
        let mut spec = Spec::named(&uses[0].resolved.name);
        for (key, _) in grouped(uses.iter().flat_map(|one| &one.resolved.options), |o| &o.0) {
            let open = uses.iter().filter(|one| one.given.text(key).is_none());
            let mut values = open.map(|one| one.resolved.text(key));
            if let Some(Some(value)) = values.next().filter(|first| values.all(|v| v == *first)) {
                spec.set(key, value);
            }
        }
        (uses[0].name.as_str(), spec)
    };
    grouped(uses, |one| fold_name(&one.name)).into_iter().map(define).collect()
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

fn bare_or_quoted(key: &str) -> String {
    let is_bare = key.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    if is_bare { key.to_owned() } else { quoted(key) }
}

/// `key = value`, unless there is no value. JSON's strings and whole numbers are TOML's too.
fn line(key: &str, value: &Value) -> Option<String> {
    let text = match value {
        Value::Null | Value::Object(_) => return None,
        Value::Array(items) if items.is_empty() => return None,
        Value::Array(items) => {
            format!("[{}]", items.iter().map(Value::to_string).collect::<Vec<_>>().join(", "))
        }
        Value::Number(number) if number.is_f64() => number.as_f64()?.to_string(),
        _ => value.to_string(),
    };
    Some(format!("{key} = {text}\n"))
}

fn throw_lines(throws: &[Throw]) -> String {
    let Some(first) = throws.first() else { return String::new() };
    let against = throws.iter().find(|throw| throw.against != throw.dice);
    let lines = [
        line("throw", &throws.iter().map(|throw| throw.source.as_str()).collect()),
        line("rolls", &first.rolls.into()),
        against.and_then(|throw| line("against", &throw.against.as_str().into())),
    ];
    lines.into_iter().flatten().collect()
}

/// The tables that define the user's own names.
fn own_names(manifest: &Manifest, throws: &[Throw]) -> String {
    let (mut rules, mut agents) = (Vec::new(), Vec::new());
    for entry in &manifest.matchups {
        let of = |named| Use::of(named, entry, &manifest.swept_keys);
        rules.extend(of(&entry.rules));
        agents.extend([&entry.agent_a, &entry.agent_b].into_iter().filter_map(of));
    }
    let thrown = throws.iter().filter_map(|throw| Use::new(&throw.source, &throw.dice));
    let dice: Vec<_> = rules.iter().filter_map(Use::dice).chain(thrown).collect();
    let boards: Vec<_> = rules.iter().filter_map(Use::own_board).collect();

    let mut text = String::new();
    for (kind, uses) in [(Kind::Rule, &rules), (Kind::Agent, &agents), (Kind::Dice, &dice)] {
        let own = uses.iter().filter(|one| {
            !kind.is_reserved(&one.given.name) && one.given.name != one.resolved.name
        });
        for (name, spec) in definitions(own) {
            let (name, base) = (bare_or_quoted(name), quoted(&spec.to_string()));
            text += &format!("\n[{}.{name}]\nbase = {base}\n", kind.heading());
        }
    }
    for (name, board) in definitions(&boards) {
        text += &format!("\n[board.{}]\n", bare_or_quoted(name));
        text.extend(
            board.options.iter().map(|(key, value)| format!("{key} = {}\n", quoted(value))),
        );
    }
    text
}

/// The file that the run's command names. `None` for a command that names none.
pub fn file(manifest: &Manifest) -> Option<String> {
    manifest.command.strip_prefix("urlab run ")?;
    let experiment = manifest.experiment.as_object()?;
    let throws = Vec::<Throw>::deserialize(experiment.get("throw")?).ok()?;
    let is_plain =
        |key: &str| key != "throw" && !(manifest.matchups.is_empty() && OF_GAMES.contains(&key));
    let settings = experiment.iter().filter(|(key, _)| is_plain(key));
    let mut text: String = settings.filter_map(|(key, value)| line(key, value)).collect();
    text += &throw_lines(&throws);
    if !manifest.swept_keys.is_empty() {
        text += "\n[sweep]\n";
    }
    for (column, values) in experiment.get("sweep")?.as_object()? {
        let (target, key) = split_swept_key(column);
        let aimed = target.map(|target| format!("{}.{key}", bare_or_quoted(target)));
        text.extend(line(aimed.as_ref().unwrap_or(column), values));
    }
    Some(text + &own_names(manifest, &throws))
}

/// What the command needs that the page does not hold.
pub fn needs(manifest: &Manifest) -> Vec<&'static str> {
    let any = |test: fn(&MatchupEntry) -> bool| manifest.matchups.iter().any(test);
    let all = [
        (
            any(MatchupEntry::starts_program),
            "each external agent's program, which must choose alike whenever its seed is the same",
        ),
        (any(MatchupEntry::reads_table_file), "each .rgu file that an agent's table option names"),
        (manifest.experiment.get("log").is_some(), "the same log of rolls"),
    ];
    all.into_iter().filter_map(|(is_needed, what)| is_needed.then_some(what)).collect()
}

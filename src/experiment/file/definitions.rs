//! The tables that give a name to a rule set, an agent, dice or a board.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::document::{Field, Node, Value};
use crate::agent::{AGENTS, BuiltIn};
use crate::error::Result;
use crate::experiment::design::{Entry, tidy};
use crate::experiment::place::Place;
use crate::options::kind::{Flag, Kind as _};
use crate::options::{Options, Spec, fold_name, unknown, value};
use crate::rules::Rules;
use crate::rules::dice::Dice;
use crate::rules::lengths::SHAPE_KEYS;
use crate::rules::race::RaceKeys;
use crate::rules::route::Route;
use crate::rules::square::NAMED_ROUTES;
use crate::rules::tablet::TabletKeys;

/// The longest chain of definitions in which each is the `base` of the next.
const MAX_CHAIN: usize = 32;
const MAX_NAME_CHARS: usize = 200;
/// More than any rule set or agent has.
const MAX_OPTIONS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Rule,
    Agent,
    Dice,
    Board,
}

impl Kind {
    pub fn heading(self) -> &'static str {
        ["rule", "agent", "dice", "board"][self as usize]
    }

    fn noun(self) -> &'static str {
        ["rule set", "agent", "dice", "route"][self as usize]
    }

    fn built_in(self) -> Vec<&'static str> {
        match self {
            Self::Rule => Rules::names().chain(["modern"]).collect(),
            Self::Agent => BuiltIn::names().collect(),
            Self::Dice => Dice::names().collect(),
            Self::Board => NAMED_ROUTES.map(|route| route.0).to_vec(),
        }
    }
}

struct Definition<'a> {
    heading: &'a Field,
    fields: &'a [Field],
    used: Cell<bool>,
}

/// A file's definitions of one kind, by standard name.
pub struct Definitions<'a> {
    pub kind: Kind,
    by_name: BTreeMap<String, Definition<'a>>,
    /// Names that the calling program defines.
    pub lent: Vec<String>,
}

impl<'a> Definitions<'a> {
    pub fn read(kind: Kind, top: &'a [Field]) -> Result<Self> {
        let mut by_name = BTreeMap::new();
        let Some(section) = top.iter().find(|field| field.key == kind.heading()) else {
            return Ok(Self { kind, by_name, lent: Vec::new() });
        };
        let needs_heading = |field: &Field| {
            let other_use = match kind {
                Kind::Rule => "list rule sets with `rules = [...]`",
                Kind::Agent => "list agents with `agents = [...]`",
                Kind::Dice => "set `dice` in a [rule.NAME] table, list dice with `throw = [...]`",
                Kind::Board => "set `board` in a [rule.NAME] table",
            };
            field.place.refuse(
                format!("`{}` is not a definition with a name", field.name),
                format!("{other_use}, or define your own under [{}.NAME]", kind.heading()),
            )
        };
        for heading in section.node.fields().ok_or_else(|| needs_heading(section))? {
            let fields = heading.node.fields().ok_or_else(|| needs_heading(heading))?;
            let name = fold_name(&heading.name);
            if !(1..=MAX_NAME_CHARS).contains(&name.chars().count())
                || name.contains(char::is_control)
            {
                let fix = format!("use 1 to {MAX_NAME_CHARS} characters, on one line");
                return Err(heading.place.refuse("this cannot be a name", fix));
            }
            by_name.insert(name, Definition { heading, fields, used: Cell::new(false) });
        }
        Ok(Self { kind, by_name, lent: Vec::new() })
    }

    /// Looks up a name from a list such as `agents`.
    pub fn entry(&self, node: &Node) -> Result<Entry> {
        if node.fields().is_some() {
            let fix = format!("define it under [{}.NAME], and list the name", self.kind.heading());
            return Err(node.place.refuse("a table does not belong in this list", fix));
        }
        self.resolve(node.text()?, &node.place, &mut Vec::new())
    }

    /// The definitions that have not been looked up so far, with their standard names.
    pub fn unused(&self) -> Result<Vec<(String, Entry)>> {
        let unused: Vec<_> = self.by_name.iter().filter(|(_, found)| !found.used.get()).collect();
        let entry = |(name, found): (&String, &Definition)| {
            Ok((name.clone(), self.resolve(name, &found.heading.place, &mut Vec::new())?))
        };
        unused.into_iter().map(entry).collect()
    }

    /// What each name stands for.
    pub fn specs(&self) -> Result<HashMap<String, Spec>> {
        let spec = |(name, found): (&String, &Definition)| {
            Ok((name.clone(), self.resolve(name, &found.heading.place, &mut Vec::new())?.spec))
        };
        self.by_name.iter().map(spec).collect()
    }

    /// What each name that has been looked up stands for, as a table of a file.
    pub fn used(&self) -> Result<serde_json::Value> {
        let mut tables = serde_json::Map::new();
        for (name, found) in self.by_name.iter().filter(|(_, found)| found.used.get()) {
            let spec = self.resolve(name, &found.heading.place, &mut Vec::new())?.spec;
            let base = (self.kind != Kind::Board).then(|| ("base".into(), spec.name.into()));
            let options = spec.options.iter().map(|(key, text)| (key.clone(), stored(key, text)));
            tables.insert(found.heading.name.clone(), base.into_iter().chain(options).collect());
        }
        Ok(tables.into())
    }

    /// `chain` holds the definitions whose `base` led here, so that a circle is noticed.
    fn resolve(&self, text: &str, place: &Place, chain: &mut Vec<String>) -> Result<Entry> {
        // A user's name may hold a colon, which would otherwise start options.
        let mut entry = if self.by_name.contains_key(&fold_name(text)) {
            Entry::from_spec(Spec::named(text), place)
        } else {
            Entry::parse(text, place)?
        };
        let name = entry.spec.name.clone();
        let built_in = self.kind.built_in();
        // The user's meaning of a name wins, except on the way to that meaning.
        let is_own_base = chain.contains(&name) && built_in.contains(&name.as_str());
        let Some(found) = self.by_name.get(&name).filter(|_| !is_own_base) else {
            if built_in.contains(&name.as_str()) || self.lent.contains(&name) {
                return Ok(entry);
            }
            let own = self.by_name.values().map(|found| found.heading.name.as_str());
            let given = text.split(':').next().unwrap_or(text);
            // Full-width letters, and the two ways to store an accent, spell the same name.
            let normal = |name: &str| fold_name(&name.nfkc().collect::<String>());
            let mut known = self.by_name.keys().map(String::as_str).chain(built_in.clone());
            let same = known.find(|known| normal(known) == normal(given));
            if let Some(same) = same.filter(|&same| same != given) {
                return self.resolve(&text.replacen(given, same, 1), place, chain);
            }
            return Err(place.blame(unknown(self.kind.noun(), given, own.chain(built_in))));
        };
        found.used.set(true);
        let is_cycle = chain.contains(&name);
        chain.push(name);
        if is_cycle || chain.len() > MAX_CHAIN {
            let fault = if is_cycle { "goes in a circle" } else { "goes too deep" };
            return Err(place.refuse(
                format!("`base` {fault}: {}", chain.join(" -> ")),
                format!("reach a built-in {} within {MAX_CHAIN} steps", self.kind.noun()),
            ));
        }
        let mut defined = self.table(found.fields, &found.heading.place, chain)?;
        for (key, value) in &entry.spec.options {
            defined.set(key, value, [place, place]);
        }
        entry.written.name.clone_from(&found.heading.name);
        Ok(Entry { written: entry.written, ..defined })
    }

    fn table(&self, fields: &[Field], place: &Place, chain: &mut Vec<String>) -> Result<Entry> {
        let find = |key| fields.iter().find(|field| field.key == key);
        let base = find("base").filter(|_| self.kind != Kind::Board);
        let mut entry = match (base, self.kind) {
            (Some(base), _) => self.resolve(base.node.text()?, &base.node.place, chain)?,
            (None, Kind::Rule) => self.resolve("finkel", place, chain)?,
            (None, Kind::Board) => Entry::parse("board", place)?,
            (None, Kind::Dice) if find("values").or(find("weights")).is_some() => {
                Entry::parse("faces", place)?
            }
            (None, Kind::Dice) => Entry::parse("binary", place)?,
            (None, Kind::Agent) => {
                let fix = format!("add base = one of: {}", Kind::Agent.built_in().join(", "));
                return Err(place.refuse("this agent has no `base`", fix));
            }
        };
        entry.place = place.clone();
        let mut options = Vec::new();
        for field in fields.iter().filter(|field| base.is_none() || field.key != "base") {
            match (self.kind, field.key.as_str(), field.node.fields()) {
                (Kind::Agent, "weights", Some(inner))
                | (Kind::Rule, "board" | "route", Some(inner)) => options.extend(inner),
                _ => options.push(field),
            }
        }
        let inherited = entry.option_places.len();
        for field in options {
            let key = option_key(&field.key);
            if entry.option_places[inherited..].iter().any(|(known, _)| known == key) {
                return Err(field.place.refuse(format!("`{key}` is given twice"), "keep one"));
            }
            entry.set(key, &option_text(key, &field.node)?, [&field.place, &field.node.place]);
            if entry.spec.options.len() > MAX_OPTIONS {
                let fix = "look for a [heading] that is missing above this line";
                return Err(field.place.refuse("this table has too many keys", fix));
            }
        }
        Ok(entry)
    }
}

/// An option's value, the same however it was typed.
fn stored(key: &str, text: &str) -> serde_json::Value {
    let of_rules = RaceKeys::declared().into_iter().chain(TabletKeys::declared());
    let mut keys = of_rules.chain(AGENTS.iter().flat_map(BuiltIn::keys));
    let is_flag = keys.any(|known| known.name == key && known.takes == Flag.takes());
    let text = tidy(key, text);
    match (value::flag(&text), text.parse::<u32>()) {
        (Ok(flag), _) if is_flag => flag.into(),
        (_, Ok(number)) if number.to_string() == text => number.into(),
        _ => text.into(),
    }
}

/// `board` is another name for the key `route`.
pub fn option_key(key: &str) -> &str {
    if key == "board" { "route" } else { key }
}

/// An option's value in the form that a spec uses: a list becomes `1+2+3`.
pub fn option_text(key: &str, node: &Node) -> Result<String> {
    match (key, &node.value) {
        ("dice", Value::Table(fields)) => {
            let inline =
                Definitions { kind: Kind::Dice, by_name: BTreeMap::new(), lent: Vec::new() };
            let entry = inline.table(fields, &node.place, &mut Vec::new())?;
            let dice = Dice::from_spec(&entry.spec).map_err(|error| entry.blame(error))?;
            Ok(dice.to_string())
        }
        ("command", Value::List(_)) => shlex::try_join(node.texts()?)
            .map_err(|error| node.place.refuse(error.to_string(), "take the zero byte out")),
        ("command" | "folder" | "table" | "file", Value::Text(text))
            if has_lost_backslash(node, text) =>
        {
            let cause =
                "in double quotes, a backslash and the letter after it become one character";
            Err(node.place.refuse(cause, "put the path in single quotes, or write it with /"))
        }
        ("rosettes", Value::List(items)) if items.is_empty() => Ok("none".to_owned()),
        _ => Ok(node.texts()?.join("+").trim().to_owned()),
    }
}

/// Whether TOML read part of a path such as `"bots\new.py"` as an escape. A command that has quotes
/// of its own may mean that, as in `"sh -c 'one\ntwo'"`.
fn has_lost_backslash(node: &Node, text: &str) -> bool {
    let written = node.place.0.as_ref().map_or("", |(source, span)| &source.text[span.clone()]);
    written.starts_with('"')
        && !written.starts_with("\"\"\"")
        && text.trim().contains(char::is_control)
        && !text.contains(['"', '\''])
}

/// Checks a board on its own, so that a mistake in it is shown where it was made.
pub fn check_board(board: &Entry) -> Result<Spec> {
    let checked = board.spec.allow_only(&[&SHAPE_KEYS[..], &["rosettes"]].concat());
    let keys = checked.and_then(|()| RaceKeys::from_spec(&board.spec));
    keys.and_then(|keys| Route::new(&keys.route, &keys.rosettes))
        .map_err(|error| board.blame(error))?;
    let mut spec = board.spec.clone();
    spec.set("route", board.spec.text("route").unwrap_or("bell"));
    Ok(spec)
}

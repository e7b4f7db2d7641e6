//! Modules depend on each other in one direction only.

mod source;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use source::{Crate, Use};

/// A module may use only those before it. docs/design.md has the same order.
const ORDER: &[&str] = &[
    "error",
    "monitor",
    "threads",
    "simd",
    "options",
    "rng",
    "stats",
    "rules",
    "game",
    "evaluate",
    "solve",
    "learn",
    "agent",
    "sim",
    "exact",
    "text",
    "results",
    "table",
    "analysis",
    "review",
    "log",
    "experiment",
    "report",
    "study",
    "cli",
    "python",
];

fn uses() -> Vec<Use> {
    let read = |file: &str| {
        std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(file)).ok()
    };
    let uses = Crate::read(&read).uses();
    assert!(uses.len() > 500, "only {} uses were found", uses.len());
    uses
}

fn against_the_order(uses: &[Use], order: &[&str]) -> BTreeSet<String> {
    let place = |module: &String| order.iter().position(|known| known == module);
    let fault = |one: &Use| {
        let (user, used) = (one.user.first()?, one.used.first()?);
        match (place(user), place(used)) {
            (None, _) => Some(format!("`{user}` has no place in ORDER")),
            (_, None) => Some(format!("`{used}` has no place in ORDER")),
            (user, used) => (used > user).then(|| one.to_string()),
        }
    };
    uses.iter().filter_map(fault).collect()
}

/// The uses that form cycles among modules with the same parent, at any depth. A module stands for
/// all that is inside it, and may use its own parent and children freely.
fn cycles(uses: &[Use]) -> BTreeSet<String> {
    let mut links = BTreeMap::new();
    for one in uses {
        if let Some(depth) = one.user.iter().zip(&one.used).position(|(a, b)| a != b) {
            links.entry((&one.user[..=depth], &one.used[..=depth])).or_insert(one);
        }
    }
    let leads_to = |start: &[String], goal: &[String]| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(module) = open.pop() {
            let next = links.keys().filter(|link| link.0 == module).map(|link| link.1);
            open.extend(next.filter(|&next| seen.insert(next)));
        }
        seen.contains(goal)
    };
    let in_a_cycle = links.iter().filter(|((user, used), _)| leads_to(used, user));
    in_a_cycle.map(|(_, one)| one.to_string()).collect()
}

#[test]
fn each_module_uses_only_those_before_it() {
    let faults = against_the_order(&uses(), ORDER);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_modules_form_a_cycle() {
    let faults = cycles(&uses());
    assert!(faults.is_empty(), "{faults:#?}");
}

fn uses_in(source: &str) -> Vec<Use> {
    Crate::read(&|file| (file == "lib.rs").then(|| source.to_owned())).uses()
}

#[test]
fn a_use_is_found_however_it_is_written() {
    for hidden in [
        "use crate::b::B;",
        "use crate::{b::{self, B as C}};",
        "use super::b::*;",
        "use crate::Exported;",
        "pub(crate) fn f() -> Option<crate::b::B> { None }",
        "fn f() { println!(\"{}\", crate::b::g()); }",
        "macro_rules! m { () => { $crate::b::B } }",
        "#[cfg(test)] mod tests; mod inner { use super::super::b::B; }",
    ] {
        let root = "pub use b::B as Exported; mod b { use crate::a::A; }";
        let uses = uses_in(&format!("{root} mod a {{ {hidden} }}"));
        assert_eq!(cycles(&uses).len(), 2, "{hidden}");
        assert_eq!(against_the_order(&uses, &["a", "b"]).len(), 1, "{hidden}");
    }
}

#[test]
fn tests_comments_and_strings_are_not_uses() {
    let source = "mod b { use crate::a::A; } mod a {
        /// See [`crate::b::B`].
        const A: &str = \"crate::b::B\";
        #[cfg(test)] mod tests { use crate::b::B; }
    }";
    assert_eq!(uses_in(source).len(), 1);
}

#[test]
fn a_cycle_of_three_submodules_is_found_through_their_parent() {
    let source = "mod top { pub use self::a::A;
        mod a { use super::b::B; } mod b { use super::c::C; } mod c { use super::A; } }";
    assert_eq!(cycles(&uses_in(source)).len(), 3);
    assert!(cycles(&uses_in(&source.replace("use super::A;", ""))).is_empty());
}

//! Modules depend on each other in one direction only, and the inner rings need no system.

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
    "host",
    "rules",
    "migrate",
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
    "find",
    "report",
    "api",
    "system",
    "folder",
    "library",
    "cli",
    "python",
    "web",
];

fn source() -> Crate {
    let read = |file: &str| {
        std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(file)).ok()
    };
    Crate::read(&read)
}

fn uses() -> Vec<Use> {
    let uses = source().uses();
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

/// What the core and the application write that reaches past their host.
fn leaks(source: &Crate) -> BTreeSet<String> {
    const PATHS: &str = "std::fs std::env std::process std::net std::time::Instant std::time::SystemTime \
        std::io::stdin std::io::stdout io::stdin io::stdout std::path::absolute polars clap";
    const METHODS: &str = "exists is_dir is_file metadata canonicalize read_dir";
    let inner = &ORDER[..=ORDER.iter().position(|&module| module == "api").unwrap()];
    let is_leak = |phrase: &str| {
        let changes =
            ["Mutex", "Atomic", "RwLock", "Cell", "OnceLock"].iter().any(|it| phrase.contains(it));
        let is_static =
            phrase.strip_prefix("static ").is_some_and(|it| it.starts_with(char::is_uppercase));
        PATHS.split(' ').any(|path| phrase.starts_with(path))
            || METHODS.split(' ').any(|method| phrase.starts_with(&format!(". {method}()")))
            || is_static && changes
    };
    let phrases = source
        .phrases()
        .filter(|(module, _)| module.first().is_some_and(|m| inner.contains(&&**m)));
    phrases
        .filter(|one| is_leak(&one.1))
        .map(|(module, phrase)| format!("{}: {phrase}", module.join("::")))
        .collect()
}

#[test]
fn the_core_and_the_application_use_no_file_clock_environment_or_changing_static() {
    let leaks = leaks(&source());
    assert!(leaks.is_empty(), "{leaks:#?}");
}

#[test]
fn a_leak_is_found_however_it_is_written() {
    for hidden in [
        "use std::{fs::File, fmt};",
        "fn f() { std::env::var(\"A\"); }",
        "fn f(path: &Path) -> bool { path.is_dir() }",
        "fn f() { static SEEN: Mutex<u8> = Mutex::new(0); }",
    ] {
        for (module, is_inner) in [("solve", true), ("api", true), ("cli", false)] {
            let source = Crate::read(&|_| Some(format!("mod {module} {{ {hidden} }}")));
            assert_eq!(!leaks(&source).is_empty(), is_inner, "{module}: {hidden}");
        }
    }
}

#[test]
fn the_front_ends_reach_the_inner_rings_through_the_api_alone() {
    let allowed = ["api", "error", "monitor", "threads", "folder", "library"];
    let source = source();
    let phrases = source.phrases().filter(|(module, _)| {
        module.first().is_some_and(|m| ["cli", "python", "web"].contains(&&**m))
    });
    let used: BTreeSet<_> = phrases
        .filter_map(|(_, path)| Some(path.strip_prefix("crate::")?.split("::").next()?.to_owned()))
        .collect();
    assert!(used.contains("api"));
    assert!(used.iter().all(|module| module == "cli" || allowed.contains(&&**module)), "{used:?}");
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

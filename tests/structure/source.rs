//! Which module names which, read from the source's tokens. Code under `#[cfg(test)]` is left out.
//!
//! Only paths are seen. A call of a method that another module defines is not.

use std::collections::BTreeMap;
use std::fmt;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The segments of a path, such as `["rules", "dice"]`.
type Path = Vec<String>;

/// Gives the text of a file under `src/`, if there is one.
type Files<'a> = &'a dyn Fn(&str) -> Option<String>;

/// One module naming something that another defines.
pub struct Use {
    pub user: Path,
    pub used: Path,
}

impl fmt::Display for Use {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} uses {}", self.user.join("::"), self.used.join("::"))
    }
}

#[derive(Default)]
struct Module {
    paths: Vec<Path>,
    /// The tokens that start each method call and declaration, among others.
    words: Vec<String>,
    /// What each name that `use` brings in stands for.
    imports: BTreeMap<String, Path>,
}

#[derive(Default)]
pub struct Crate(BTreeMap<Path, Module>);

fn list(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn braces(token: &TokenTree) -> Option<Vec<TokenTree>> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
            Some(list(group.stream()))
        }
        _ => None,
    }
}

/// Splits a path such as `a::b::c` from the front of `tokens`.
fn split_path(mut tokens: &[TokenTree]) -> (Path, &[TokenTree]) {
    let mut path = Path::new();
    while let [TokenTree::Ident(name), rest @ ..] = tokens {
        path.push(name.to_string());
        match rest {
            [one, two, rest @ ..] if is(one, ":") && is(two, ":") => tokens = rest,
            _ => return (path, rest),
        }
    }
    (path, tokens)
}

impl Module {
    /// Notes what follows `use`, or one branch of it.
    fn import(&mut self, prefix: &[String], tokens: &[TokenTree]) {
        let (tail, rest) = split_path(tokens);
        let mut path = [prefix, &tail].concat();
        if let Some(branches) = rest.first().and_then(braces) {
            let branches = branches.split(|token| is(token, ","));
            return branches.filter(|b| !b.is_empty()).for_each(|b| self.import(&path, b));
        }
        path.pop_if(|last| last == "self");
        let name = match rest {
            [word, alias, ..] if is(word, "as") => Some(alias.to_string()),
            [star, ..] if is(star, "*") => None,
            _ => path.last().cloned(),
        };
        self.imports.extend(name.map(|name| (name, path.clone())));
        self.paths.push(path);
    }
}

impl Crate {
    pub fn read(files: Files) -> Self {
        let mut all = Self::default();
        all.read_file(&Path::new(), files("lib.rs").unwrap(), files);
        all
    }

    fn read_file(&mut self, module: &Path, text: String, files: Files) {
        self.scan(module, &list(text.parse().unwrap()), files);
    }

    fn scan(&mut self, module: &Path, mut tokens: &[TokenTree], files: Files) {
        self.0.entry(module.clone()).or_default();
        let after = |tokens: &[TokenTree], is_last: &dyn Fn(&TokenTree) -> bool| {
            tokens.iter().position(is_last).map_or(tokens.len(), |last| last + 1)
        };
        while let [first, rest @ ..] = tokens {
            if let (TokenTree::Punct(_), [TokenTree::Ident(_), ..]) | (TokenTree::Ident(_), _) =
                (first, rest)
            {
                let line =
                    rest.iter().take_while(|token| !is(token, "=") && !is(token, ";")).take(12);
                let line = String::from_iter(line.map(|token| match token {
                    TokenTree::Group(_) => "()".to_owned(),
                    other => other.to_string(),
                }));
                self.0.get_mut(module).unwrap().words.push(format!("{first} {line}"));
            }
            tokens = match (first, rest) {
                (_, [attribute, ..])
                    if is(first, "#")
                        && attribute.to_string().replace(' ', "") == "[cfg(test)]" =>
                {
                    &rest[after(rest, &|token| is(token, ";") || braces(token).is_some())..]
                }
                (_, [TokenTree::Ident(name), body, rest @ ..]) if is(first, "mod") => {
                    let child = [&module[..], &[name.to_string()]].concat();
                    if let Some(body) = braces(body) {
                        self.scan(&child, &body, files);
                    } else {
                        let file = |end| files(&(child.join("/") + end));
                        let text = file(".rs").or_else(|| file("/mod.rs"));
                        self.read_file(&child, text.expect("every module has a file"), files);
                    }
                    rest
                }
                (_, [TokenTree::Ident(_), ..]) if is(first, "use") => {
                    self.0.get_mut(module).unwrap().import(&[], rest);
                    &rest[after(rest, &|token| is(token, ";"))..]
                }
                (TokenTree::Ident(_), _) => {
                    let (path, rest) = split_path(tokens);
                    self.0.get_mut(module).unwrap().paths.extend((path.len() > 1).then_some(path));
                    rest
                }
                (TokenTree::Group(group), _) => {
                    self.scan(module, &list(group.stream()), files);
                    rest
                }
                _ => rest,
            };
        }
    }

    /// The module that defines what `path` means in `module`, following re-exports.
    fn home(&self, module: &[String], path: &[String]) -> Path {
        let [first, rest @ ..] = path else { return module.to_vec() };
        let child = [module, std::slice::from_ref(first)].concat();
        match (first.as_str(), self.0[module].imports.get(first)) {
            ("crate", _) => self.home(&[], rest),
            ("super", _) => self.home(&module[..module.len() - 1], rest),
            ("self", _) => self.home(module, rest),
            _ if self.0.contains_key(&child) => self.home(&child, rest),
            (_, Some(import)) if import[0] != *first => self.home(module, &[import, rest].concat()),
            _ => module.to_vec(),
        }
    }

    /// Each module with each path that it writes, such as `std::fs`, and each of its `words`.
    pub fn phrases(&self) -> impl Iterator<Item = (&Path, String)> {
        self.0.iter().flat_map(|(name, module)| {
            let paths = module.paths.iter().map(|path| path.join("::"));
            paths.chain(module.words.iter().cloned()).map(move |phrase| (name, phrase))
        })
    }

    pub fn uses(&self) -> Vec<Use> {
        let all = self.0.iter().flat_map(|(user, module)| {
            module.paths.iter().map(|path| Use { user: user.clone(), used: self.home(user, path) })
        });
        all.filter(|one| one.user != one.used).collect()
    }
}

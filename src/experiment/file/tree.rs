//! An experiment file as a JSON tree of texts, lists and tables, for a form to edit.

use serde_json::{Map, Value as Json};
use toml::Value as Toml;

use super::document::{self, Field, Node, Value};
use crate::error::Result;
use crate::experiment::place::Place;

pub struct Tree(Vec<Field>);

impl Tree {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        document::parse(name, text).map(Self)
    }

    /// The keys at the top have their standard spelling. The others may be names, and keep theirs.
    pub fn json(&self) -> Json {
        self.0.iter().map(|field| (field.key.clone(), json(&field.node))).collect()
    }

    /// The keys and indices that lead to what is written at the byte `offset`.
    pub fn path(&self, offset: usize) -> Vec<String> {
        let within = |field: &Field| path_in(&field.key, Some(&field.place), &field.node, offset);
        self.0.iter().find_map(within).unwrap_or_default()
    }
}

fn json(node: &Node) -> Json {
    match &node.value {
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(json).collect(),
        Value::Table(fields) => fields.iter().map(|it| (it.name.clone(), json(&it.node))).collect(),
    }
}

fn path_in(name: &str, key: Option<&Place>, node: &Node, offset: usize) -> Option<Vec<String>> {
    let inner = match &node.value {
        Value::Text(_) => None,
        Value::List(items) => (0..)
            .zip(items)
            .find_map(|(at, it): (usize, _)| path_in(&at.to_string(), None, it, offset)),
        Value::Table(fields) => {
            fields.iter().find_map(|it| path_in(&it.name, Some(&it.place), &it.node, offset))
        }
    };
    let is_here = |place: &Place| place.0.as_ref().is_some_and(|(_, span)| span.contains(&offset));
    let rest = inner.or(key.into_iter().chain([&node.place]).any(is_here).then(Vec::new))?;
    Some([vec![name.to_owned()], rest].concat())
}

/// The text of a file with these keys.
pub fn write(tree: &Map<String, Json>) -> String {
    table(tree).to_string()
}

fn table(tree: &Map<String, Json>) -> toml::Table {
    tree.iter().map(|(key, value)| (key.clone(), toml(value))).collect()
}

/// Quotes never change what a value means, so they go only where TOML needs them.
fn toml(value: &Json) -> Toml {
    match value {
        Json::Array(items) => Toml::Array(items.iter().map(toml).collect()),
        Json::Object(fields) => Toml::Table(table(fields)),
        _ => {
            let text = value.as_str().unwrap_or_default();
            let bare = [
                text.parse().ok().map(Toml::Integer),
                text.parse().ok().map(Toml::Float),
                text.parse().ok().map(Toml::Boolean),
            ];
            bare.into_iter().flatten().find(|it| it.to_string() == text).unwrap_or(text.into())
        }
    }
}

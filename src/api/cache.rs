//! Listing and clearing the solved tables and trained nets.

use std::path::PathBuf;

use indicatif::HumanBytes;
use serde::Deserialize;
use serde_json::json;

use super::request::{Out, Request, versioned};
use crate::error::Result;
use crate::game::Objective;
use crate::host::Host;
use crate::learn::{self, Learnable};
use crate::report::Answer;
use crate::rules::{Rules, with_game};
use crate::solve::cache::{self, Entry};

/// Lists what the cache holds, of all `rules` or of one set. With `clear`, removes it too.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cache {
    pub clear: bool,
    pub rules: Option<String>,
}

pub struct Cached {
    folder: PathBuf,
    is_removed: bool,
    tables: Vec<Entry>,
    nets: Vec<learn::cache::Entry>,
}

impl Request for Cache {
    type Answer = Cached;

    fn answer(&self, host: &Host, _: &mut dyn Out) -> Result<Cached> {
        let (mut tables, mut nets) = (cache::entries(host)?, learn::cache::entries(host)?);
        if let Some(rules) = self.rules.as_deref().map(str::parse::<Rules>).transpose()? {
            tables.retain(|table| with_game!(&rules, game => table.serves(game, host)));
            let identities =
                with_game!(&rules, game => Objective::BOTH.map(|it| game.net_identity(it)));
            nets.retain(|net| {
                net.origin.as_ref().is_some_and(|origin| identities.contains(&origin.rules))
            });
        }
        if self.clear {
            host.opened.clear();
            tables.iter().try_for_each(|table| table.remove(host))?;
            nets.iter().try_for_each(|net| host.store.discard(&net.path))?;
        }
        Ok(Cached { folder: host.store.cache()?, is_removed: self.clear, tables, nets })
    }
}

fn line(entry: &Entry) -> String {
    let name = match &entry.rules {
        Some(rules) if entry.partly_more => format!("{rules}, and a part for more pieces"),
        Some(rules) if !entry.is_whole => format!("a part of {rules}"),
        Some(rules) => rules.to_string(),
        None => format!("nothing that this version can use, in {}", entry.path.display()),
    };
    let aim = if entry.objective.is_race() { "" } else { ", for counters" };
    format!("{:>12}  {name}{aim}\n", HumanBytes(entry.bytes).to_string())
}

/// The spec that plays by a net. Another trainer's recipe stands for another net today.
fn agent(net: &learn::cache::Entry, origin: &learn::Origin) -> String {
    match origin.trainer {
        learn::TRAINER_VERSION => origin.recipe.agent(),
        _ => learn::NetSource::file(net.path.clone()).agent(),
    }
}

fn net_line(net: &learn::cache::Entry) -> String {
    let name = match &net.origin {
        Some(origin) if origin.trainer != learn::TRAINER_VERSION => {
            format!("{}, another urlab's net: `{}`", origin.rules_name(), agent(net, origin))
        }
        Some(origin) => format!("{}, the net of `{}`", origin.rules_name(), origin.recipe.agent()),
        None => format!("a net that this version cannot use, in {}", net.path.display()),
    };
    format!("{:>12}  {name}\n", HumanBytes(net.bytes).to_string())
}

impl Cached {
    pub fn bytes(&self) -> u64 {
        self.tables
            .iter()
            .map(|table| table.bytes)
            .chain(self.nets.iter().map(|net| net.bytes))
            .sum()
    }
}

impl Answer for Cached {
    fn summary(&self) -> String {
        let heading = match (self.is_removed, self.nets.is_empty()) {
            (true, _) => "Removed from",
            (false, true) => "Solved tables in",
            (false, false) => "Solved tables and nets in",
        };
        let lines: String =
            self.tables.iter().map(line).chain(self.nets.iter().map(net_line)).collect();
        let total =
            if lines.is_empty() { "none".into() } else { HumanBytes(self.bytes()).to_string() };
        format!("{heading} {}: {total}\n{lines}", self.folder.display())
    }

    fn json(&self) -> String {
        let tables = self.tables.iter().map(|entry| {
            json!({
                "rules": entry.rules.as_ref().map(ToString::to_string),
                "objective": entry.objective,
                "complete": entry.is_whole,
                "bytes": entry.bytes,
                "folder": entry.path.to_string_lossy(),
            })
        });
        let nets = self.nets.iter().map(|net| {
            json!({
                "rules": net.origin.as_ref().map(|origin| origin.rules_name()),
                "agent": net.origin.as_ref().map(|origin| agent(net, origin)),
                "bytes": net.bytes,
                "file": net.path.to_string_lossy(),
            })
        });
        let document = json!({
            "folder": self.folder.to_string_lossy(),
            "bytes": self.bytes(),
            "tables": Vec::from_iter(tables),
            "nets": Vec::from_iter(nets),
        });
        format!("{:#}", versioned(&document))
    }
}

//! An experiment as a form shows it.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::fault;
use crate::api::{DryRun, Host, Nowhere, Request, Run};
use crate::error::{Error, Result};
use crate::experiment::file;
use crate::experiment::file::tree::{self, Tree};

/// Checks the experiment file, after putting `tree` in its place if that is given.
#[derive(Deserialize)]
pub struct Form {
    tree: Option<Map<String, Value>>,
}

impl Form {
    /// Gives the `text`, its `tree` if it is TOML, and either its `plan` or its `fault`.
    pub fn answer(&self, host: &Host) -> Result<Value> {
        let run = Run::default();
        if let Some(tree) = &self.tree {
            host.store.put(&run.file, tree::write(tree).as_bytes())?;
        }
        let text = file::text(&run.file, host)?;
        let tree = Tree::parse(&run.file.to_string_lossy(), &text).ok();
        let mut answer = json!({ "text": text, "tree": tree.as_ref().map(Tree::json) });
        let dry_run = DryRun { run, shard: None };
        match dry_run.run.allowed(host).and_then(|_| dry_run.answer(host, &mut Nowhere)) {
            Ok(planned) => answer["plan"] = planned.size.into(),
            Err(error) => {
                let offset = if let Error::Input(it) = &error { it.offset } else { None };
                answer["fault"] = fault(&error);
                answer["fault"]["path"] = json!(tree.zip(offset).map(|(tree, at)| tree.path(at)));
            }
        }
        Ok(answer)
    }
}

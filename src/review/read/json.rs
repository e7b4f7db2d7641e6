//! Finds the games in JSON: one, a list of them, or several one after another.

use serde_json::{Deserializer, Value};

use super::{FORMATS, Reader, rossjrw, royalur};
use crate::error::{Error, Result};
use crate::review::record::Record;

pub fn is_game(text: &str) -> bool {
    ["\"notation_version\"", "\"fromPosition\""].iter().any(|key| text.contains(key))
}

fn add(reader: &mut Reader, value: &Value, records: &mut Vec<Record>) -> Result<()> {
    let is_document = |value: &Value| value.get("notation_version").is_some();
    match value {
        Value::Array(list)
            if list.first().is_some_and(|one| one.is_array() || is_document(one)) =>
        {
            return list.iter().try_for_each(|one| add(reader, one, records));
        }
        Value::Array(log) if !log.is_empty() => {
            for game in log.chunk_by(|_, next| next["action"] != "new") {
                records.push(rossjrw::read(reader, records.len() + 1, game)?);
            }
        }
        _ if is_document(value) => records.push(royalur::read(reader, records.len() + 1, value)?),
        _ => {
            let cause = "is JSON, but has neither a `notation_version` nor the action `new`";
            return Err(Error::input(format!("{} {cause}", reader.source)).with_fix(FORMATS));
        }
    }
    Ok(())
}

pub(super) fn read(reader: &mut Reader, text: &str) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for value in Deserializer::from_str(text).into_iter() {
        let value = value.map_err(|error| {
            Error::input(format!("{} is not valid JSON: {error}", reader.source))
                .with_fix("check that the whole file was saved")
        })?;
        add(reader, &value, &mut records)?;
    }
    Ok(records)
}

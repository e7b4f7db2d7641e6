//! What only the lab asks. Each answer is JSON for its page.

mod form;
mod glimpse;
mod sitting;
mod specs;
mod throws;

use serde_json::{Value, json};

pub use self::form::Form;
pub use self::glimpse::Glimpse;
pub use self::sitting::{Recorded, Sitting};
pub use self::specs::{Describe, catalogue};
pub use self::throws::Throws;
use crate::error::Error;
pub use crate::host::{Access, Found, Lock, Room, Sink, Store};

/// An error in parts, so that each can stand where it belongs.
pub fn fault(error: &Error) -> Value {
    match error {
        Error::Input(it) => {
            json!({ "cause": it.cause, "fix": it.fix, "place": it.place, "key": it.key, "readings": it.readings })
        }
        other => json!({ "cause": other.to_string(), "readings": [] }),
    }
}

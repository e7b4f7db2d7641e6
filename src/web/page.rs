//! What the worker does for this module.

use std::time::Duration;

use serde_json::Value;

// SAFETY: the worker defines both, and only reads the two slices.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn message(json: *const u8, json_length: usize, bytes: *const u8, length: usize);
    safe fn milliseconds() -> f64;
}

pub fn tell(json: &Value, bytes: &[u8]) {
    let json = json.to_string();
    message(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len());
}

pub fn time() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

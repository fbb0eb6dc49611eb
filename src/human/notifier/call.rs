//! One request to a notifier.

use reqwest::Method;
use serde_json::Value;

/// `path` goes after the notifier's own.
pub struct Call {
    pub method: Method,
    pub path: Vec<String>,
    pub body: Value,
}

impl Call {
    pub fn post(path: &[&str], body: Value) -> Self {
        Self { method: Method::POST, path: path.iter().map(|&part| part.to_owned()).collect(), body }
    }
}

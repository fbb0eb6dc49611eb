//! Whom to call in an emergency.

use std::fmt;

use serde::Deserialize;

/// In characters. It opens a reply that must be short.
const LONGEST: usize = 60;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EmergencySettings {
    pub number: Option<PhoneNumber>,
    pub poison_line: Option<PhoneNumber>,
}

/// As it is to be spoken. It may be written with or without quotes.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct PhoneNumber(String);

impl TryFrom<toml::Value> for PhoneNumber {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let written = match value {
            toml::Value::String(text) => text.split_whitespace().collect::<Vec<_>>().join(" "),
            toml::Value::Integer(number @ 1..) => number.to_string(),
            _ => String::new(),
        };
        if written.contains(char::is_numeric) && written.chars().count() <= LONGEST {
            Ok(Self(written))
        } else {
            Err(format!("expected a phone number of up to {LONGEST} characters, such as \"112\""))
        }
    }
}

impl fmt::Display for PhoneNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

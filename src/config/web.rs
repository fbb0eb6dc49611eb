//! SearXNG and the optional language model.

use std::num::{NonZeroU16, NonZeroU32};

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use url::Url;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WebSettings {
    /// SearXNG. Without it only saved pages answer on rung 4.
    #[serde(deserialize_with = "optional_http_url")]
    pub url: Option<Url>,
    /// Whether result pages on private and loopback addresses may be fetched.
    pub allow_private_pages: bool,
    /// How many result pages are read for one question.
    pub pages: NonZeroU16,
    pub search_timeout_seconds: NonZeroU16,
    pub page_timeout_seconds: NonZeroU16,
    pub searches_per_minute: NonZeroU32,
    pub pages_per_site_per_minute: NonZeroU32,
    /// Room for pages that gave an answer. The longest unused go first; zero saves none.
    pub saved_megabytes: u32,
    /// Sites, with all beneath them, that may answer where a mistake could hurt.
    pub trusted_sites: Vec<String>,
}

impl Default for WebSettings {
    fn default() -> Self {
        Self {
            url: None,
            allow_private_pages: false,
            pages: const { NonZeroU16::new(5).unwrap() },
            search_timeout_seconds: const { NonZeroU16::new(5).unwrap() },
            page_timeout_seconds: const { NonZeroU16::new(4).unwrap() },
            searches_per_minute: const { NonZeroU32::new(60).unwrap() },
            pages_per_site_per_minute: const { NonZeroU32::new(120).unwrap() },
            saved_megabytes: 100,
            trusted_sites: ["gov", "gov.uk", "gov.au", "canada.ca", "nhs.uk", "who.int", "wikipedia.org"]
                .map(String::from)
                .into(),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LanguageModelSettings {
    /// An OpenAI-compatible endpoint, or Ollama. Without it there is no rung 1.
    #[serde(deserialize_with = "optional_http_url")]
    pub url: Option<Url>,
    pub model: String,
    pub api_key: Option<String>,
    pub timeout_seconds: NonZeroU16,
}

impl Default for LanguageModelSettings {
    fn default() -> Self {
        Self { url: None, model: String::new(), api_key: None, timeout_seconds: const { NonZeroU16::new(30).unwrap() } }
    }
}

/// Reads a service's address. `localhost:8888` is a well-formed URL too, so the scheme is checked.
pub fn http_url(text: &str) -> Result<Url, String> {
    match Url::parse(text.trim()) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(url),
        _ => Err(format!("\"{text}\" is not a web address; write one that starts with http:// or https://")),
    }
}

pub(super) fn optional_http_url<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Url>, D::Error> {
    http_url(&String::deserialize(deserializer)?).map(Some).map_err(D::Error::custom)
}

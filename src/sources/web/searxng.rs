//! Asks SearXNG which pages to read. Its snippets, answers and infoboxes are never used: nobody fetched them.

use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use reqwest::StatusCode;
use reqwest::blocking::Client;
use reqwest::redirect::Policy;
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use crate::net;
use crate::understand::PublicQuery;

const LARGEST_REPLY: u64 = 4 << 20;

/// What is searched for to learn whether searching works; `/healthz` says OK even with every engine down.
const PROBE: &str = "wikipedia";

pub struct Searxng {
    client: Client,
    endpoint: Url,
    pub timeout: Duration,
    has_answered: AtomicBool,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The next query would fail too.
    #[error("{0}")]
    Outage(String),
    #[error("SearXNG refused the query: {0}")]
    Refused(String),
}

/// Field types differ between versions and engines, so little is assumed of them.
#[derive(Deserialize)]
struct Results {
    results: Vec<Value>,
    #[serde(default)]
    unresponsive_engines: Value,
}

impl Searxng {
    pub fn new(base: &Url, timeout: Duration) -> Result<Self> {
        // A redirect would carry the question to a search engine that the user did not choose.
        let client = net::client_for(base).redirect(Policy::none()).build()?;
        let mut endpoint = base.clone();
        endpoint.set_path(&format!("{}/search", base.path().trim_end_matches('/').trim_end_matches("/search")));
        Ok(Self { client, endpoint, timeout, has_answered: AtomicBool::new(false) })
    }

    /// Its address, without any password.
    pub fn origin(&self) -> String {
        self.endpoint.origin().ascii_serialization()
    }

    /// The addresses of the results, best first.
    pub fn search(&self, query: &PublicQuery, allowed: Duration) -> Result<Vec<Url>, Failure> {
        self.send(&without_syntax(query.as_str()), allowed.min(self.timeout))
    }

    pub fn probe(&self) -> Result<(), Failure> {
        self.send(PROBE, self.timeout).map(drop)
    }

    fn send(&self, query: &str, timeout: Duration) -> Result<Vec<Url>, Failure> {
        let outage = |what: &str| Failure::Outage(format!("SearXNG at {} {what}", self.origin()));
        let request = self.client.get(self.endpoint.clone()).query(&[("q", query), ("format", "json")]);
        let response = request.timeout(timeout).send().map_err(|error| {
            if error.is_timeout() {
                outage("did not answer in time")
            } else {
                outage("cannot be reached; check that it is running and that web.url is right")
            }
        })?;
        let status = response.status();
        let mut body = Vec::new();
        response.take(LARGEST_REPLY).read_to_end(&mut body).map_err(|_| outage("broke off its reply"))?;
        read_reply(status, &body).inspect(|_| self.has_answered.store(true, Ordering::Relaxed))
    }

    pub fn has_answered(&self) -> bool {
        self.has_answered.load(Ordering::Relaxed)
    }
}

/// Quotes the words that SearXNG would take for commands: `!engine`, `!!bang`, `:language`, `<timeout` and `?engine`.
fn without_syntax(query: &str) -> String {
    // Python counts some control characters as white space that Rust does not.
    let words = query.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let quoted = |word: &str| if word.starts_with(['!', ':', '<', '?']) { format!("\"{word}\"") } else { word.into() };
    words.map(quoted).collect::<Vec<_>>().join(" ")
}

fn read_reply(status: StatusCode, body: &[u8]) -> Result<Vec<Url>, Failure> {
    let trouble = match status {
        StatusCode::OK => return read_results(body),
        StatusCode::BAD_REQUEST => {
            let reply: Value = serde_json::from_slice(body).unwrap_or_default();
            return Err(Failure::Refused(reply["error"].as_str().map_or_else(|| status.to_string(), shortened)));
        }
        StatusCode::FORBIDDEN => "add json to search.formats in its settings.yml",
        StatusCode::TOO_MANY_REQUESTS => "turn off its server.limiter, or list this machine under pass_ip",
        _ if status.is_redirection() => "Rungs follows none of its redirects, so set web.url to the final address",
        _ => "check web.url and SearXNG's own log",
    };
    Err(Failure::Outage(format!("SearXNG answered {status}; {trouble}")))
}

fn read_results(body: &[u8]) -> Result<Vec<Url>, Failure> {
    let reply: Results = serde_json::from_slice(body)
        .map_err(|_| Failure::Outage("the reply was not SearXNG's JSON; check that web.url is right".into()))?;
    let silent: Vec<_> = reply.unresponsive_engines.as_array().into_iter().flatten().map(describe_engine).collect();
    if reply.results.is_empty() && !silent.is_empty() {
        return Err(Failure::Outage(format!("SearXNG's engines did not respond: {}", shortened(&silent.join(", ")))));
    }
    let mut pages = Vec::new();
    for mut url in reply.results.iter().filter_map(|result| Url::parse(result["url"].as_str()?).ok()) {
        url.set_fragment(None);
        if matches!(url.scheme(), "http" | "https") && !pages.contains(&url) {
            pages.push(url);
        }
    }
    Ok(pages)
}

fn describe_engine(entry: &Value) -> String {
    format!("{} ({})", entry[0].as_str().unwrap_or("an engine"), entry[1].as_str().unwrap_or("no reason given"))
}

fn shortened(text: &str) -> String {
    text.chars().filter(|c| !c.is_control()).take(200).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_of_a_question_is_a_command() {
        assert_eq!(without_syntax("what does !!g <3 :wq ?x mean?"), r#"what does "!!g" "<3" ":wq" "?x" mean?"#);
        assert_eq!(without_syntax("a\u{1c}!!g\u{a0}:fr\n<0"), r#"a "!!g" ":fr" "<0""#);
    }

    #[test]
    fn only_distinct_web_pages_are_taken_from_results() {
        let body = br#"{"results": [{"url": "file:///etc/hostname"}, {"url": 7}, {"title": "no address"},
            {"url": "http://a.test/#one"}, {"url": "http://a.test/#two"}], "unresponsive_engines": [["slow", null]]}"#;
        assert_eq!(read_reply(StatusCode::OK, body).unwrap(), ["http://a.test/".parse().unwrap()]);
    }

    #[test]
    fn a_page_that_is_not_searxng_is_an_outage() {
        for body in ["<html>Sign in to the hotel's network</html>", "{}", ""] {
            assert!(matches!(read_reply(StatusCode::OK, body.as_bytes()), Err(Failure::Outage(_))), "{body}");
        }
    }
}

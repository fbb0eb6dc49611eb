//! A few pages behind a SearXNG on loopback, which offers them all for every question.

#![allow(dead_code, reason = "each test program uses its own part of this")]

use axum::response::{Html, IntoResponse};
use serde_json::Value;

use crate::common::Home;
use crate::mock::Mock;

pub struct Site {
    pub home: Home,
    pub server: Mock,
}

impl Site {
    /// Each page is a title and its paragraphs, a line each, or its own markup. The site counts as a reference.
    pub fn trusted(pages: &'static [(&str, &str)]) -> Self {
        Self::start(pages, "trusted_sites = ['127.0.0.1']")
    }

    pub fn unknown(pages: &'static [(&str, &str)]) -> Self {
        Self::start(pages, "")
    }

    fn start(pages: &'static [(&str, &str)], setting: &str) -> Self {
        let server = Mock::start(move |seen| {
            let Some((title, text)) = seen.path[1..].parse().ok().and_then(|at: usize| pages.get(at)) else {
                let paths: Vec<String> = (0..pages.len()).map(|at| format!("/{at}")).collect();
                return seen.results(&paths.iter().map(String::as_str).collect::<Vec<_>>(), "");
            };
            let paragraphs: String = text.lines().map(|line| format!("<p>{}</p>", line.trim())).collect();
            let wiki = format!("<h1 id=firstHeading>{title}</h1><div id=mw-content-text>{paragraphs}</div>");
            Html(if text.starts_with('<') { format!("<title>{title}</title>{text}") } else { wiki }).into_response()
        });
        let settings = format!(
            "[ask]\ndeadline_seconds = 300\n[voice]\ndeadline_seconds = 300\n[web]\nurl = '{}'\nallow_private_pages = true\n\
             pages = 20\nsearch_timeout_seconds = 60\npage_timeout_seconds = 60\nsearches_per_minute = 6000\n\
             pages_per_site_per_minute = 60000\n{setting}\n",
            server.url
        );
        Self { home: Home::with_settings(&settings), server }
    }

    /// Each line is a question, what its speech must hold and what it must not, between bars. Either may be empty, and
    /// `^` stands for the start.
    pub fn check(&self, table: &str) -> Vec<Value> {
        let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('|').map(str::trim).collect()).collect();
        let questions: Vec<&str> = rows.iter().map(|row| row[0]).collect();
        let replies = self.home.pipe(&["ask", "--only", "web", "--batch", "-"], questions.join("\n")).json_lines();
        assert_eq!(replies.len(), rows.len());
        let spoken =
            rows.iter().zip(&replies).map(|(row, reply)| (row, format!("^{}", reply["speech"].as_str().unwrap())));
        let amiss =
            spoken.filter(|(row, speech)| !speech.contains(row[1]) || !row[2].is_empty() && speech.contains(row[2]));
        let amiss: Vec<String> = amiss.map(|(row, speech)| format!("{}: {speech}", row[0])).collect();
        assert!(amiss.is_empty(), "{amiss:#?}");
        replies
    }
}

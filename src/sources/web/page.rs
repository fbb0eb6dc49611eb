//! Turns a fetched page into a document: its own text, without the site's menus and advertisements.

use anyhow::{Result, bail, ensure};
use dom_smoothie::{Config, Readability};
use jiff::civil::Date;
use scraper::{Html, Selector};

use super::fetch::Fetched;
use crate::evidence::{Body, Content, Document, Origin, Passage, Source};
use crate::extract::{self, Page};

/// Past these, the search for a page's main article is too slow or too deep, and the whole page is read.
const READABLE_ELEMENTS: usize = 20_000;
const READABLE_DEPTH: usize = 200;

pub fn read(page: &Fetched, fetched: Date, saved: bool) -> Result<Document> {
    let (title, body) = if page.is_html { read_html(&page.text)? } else { (None, read_plain(&page.text)) };
    ensure!(!texts(&body).is_empty(), "it holds no readable text");
    let name = page.url.host_str().unwrap_or_default().trim_start_matches("www.").to_owned();
    let title = title.map(|title| folded(&title)).filter(|title| !title.is_empty()).unwrap_or_else(|| name.clone());
    let origin = Origin::Web { saved };
    Ok(Document { source: Source { name, title, path: page.url.to_string(), date: Some(fetched), origin }, body })
}

fn read_html(html: &str) -> Result<(Option<String>, Body)> {
    ensure!(!extract::is_too_deep(html), "its markup is nested too deeply");
    let Page::Content { title, body } = extract::read(html, &|_| None) else { bail!("it holds no readable text") };
    if !matches!(body, Body::Article(_)) {
        return Ok((title, body));
    }
    let tree = Html::parse_document(html);
    let text_of = |selector: &str| {
        let selector = Selector::parse(selector).expect("a well-formed selector");
        tree.select(&selector).next().map(|element| element.text().collect::<String>())
    };
    // A wiki's markup says where its article is, and its infoboxes would not survive the guessing.
    if let Some(title) = text_of("#firstHeading") {
        return Ok((Some(title), body));
    }
    let is_shallow = tree.tree.nodes().all(|node| node.ancestors().nth(READABLE_DEPTH).is_none());
    Ok(is_shallow.then(|| main_article(html)).flatten().unwrap_or_else(|| (text_of("title"), body)))
}

fn main_article(html: &str) -> Option<(Option<String>, Body)> {
    let limits = Config { max_elements_to_parse: READABLE_ELEMENTS, ..Config::default() };
    let article = Readability::new(html, None, Some(limits)).ok()?.parse().ok()?;
    match extract::read(&article.content, &|_| None) {
        Page::Content { body, .. } => Some((Some(article.title), body)),
        Page::Redirect(_) | Page::Empty => None,
    }
}

fn read_plain(text: &str) -> Body {
    let lines: Vec<_> = text.lines().collect();
    let paragraphs = lines.split(|line| line.trim().is_empty()).filter(|lines| !lines.is_empty());
    Body::Article(paragraphs.map(|lines| Passage::prose(folded(&lines.join(" ")))).collect())
}

fn folded(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// All that a document says, for the index of saved pages.
pub fn words(document: &Document) -> String {
    format!("{}\n{}", document.source.title, texts(&document.body).join("\n"))
}

fn texts(body: &Body) -> Vec<&str> {
    let texts: Vec<&String> = match body {
        Body::Article(passages) => passages.iter().flat_map(passage_texts).collect(),
        Body::Guide(guide) => {
            let lines = guide.steps.iter().flat_map(|step| &step.lines).map(|line| &line.text);
            guide.introduction.iter().chain(lines).collect()
        }
        Body::Thread(posts) => posts.iter().flat_map(|post| &post.paragraphs).collect(),
    };
    texts.into_iter().map(String::as_str).collect()
}

fn passage_texts(passage: &Passage) -> Vec<&String> {
    match &passage.content {
        Content::Prose(text) | Content::Item(text) => vec![text],
        Content::Field(cell) => vec![&cell.label, &cell.value],
        Content::Row(cells) => cells.iter().flat_map(|cell| [&cell.label, &cell.value]).collect(),
    }
}

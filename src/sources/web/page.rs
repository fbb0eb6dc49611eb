//! Turns a fetched page into a document: its own text, without the site's menus and advertisements.

use anyhow::{Result, bail, ensure};
use dom_smoothie::{Config, Readability};
use jiff::civil::Date;
use scraper::{Html, Selector};

use super::fetch::Fetched;
use crate::evidence::{Body, Document, Origin, Passage, Source};
use crate::extract::{self, Page, comments};

/// Past these, the search for a page's main article is too slow or too deep, and the whole page is read.
const READABLE_ELEMENTS: usize = 20_000;
const READABLE_DEPTH: usize = 200;

/// What a page says, and what it says of itself.
struct Article {
    title: Option<String>,
    written: Option<Date>,
    body: Body,
}

pub fn read(page: &Fetched, fetched: Date, saved: bool, trusted_sites: &[String]) -> Result<Document> {
    let Article { title, written, body } = if page.is_html {
        read_html(&page.text)?
    } else {
        Article { title: None, written: None, body: read_plain(&page.text) }
    };
    ensure!(!body.texts().is_empty(), "it holds no readable text");
    let name = page.url.host_str().unwrap_or_default().trim_start_matches("www.").to_owned();
    let title = title.map(|title| folded(&title)).filter(|title| !title.is_empty()).unwrap_or_else(|| name.clone());
    let trusted = trusted_sites.iter().any(|site| is_within(&name, site));
    let (date, origin) =
        (written.map_or(fetched, |written| written.min(fetched)), Origin::Web { fetched, saved, trusted });
    Ok(Document { source: Source { name, title, path: page.url.to_string(), date: Some(date), origin }, body })
}

/// "Cdc.gov" is within "gov", and "notnhs.uk" is not within "nhs.uk".
fn is_within(host: &str, site: &str) -> bool {
    let site = site.trim().trim_start_matches("www.").trim_start_matches('.').to_lowercase();
    host.strip_suffix(&site).is_some_and(|before| before.is_empty() || before.ends_with('.'))
}

fn read_html(html: &str) -> Result<Article> {
    ensure!(!extract::is_too_deep(html), "its markup is nested too deeply");
    let Page::Content { title, body } = extract::read(html, &|_| None) else { bail!("it holds no readable text") };
    if !matches!(body, Body::Article(_)) {
        return Ok(Article { title, written: None, body });
    }
    let tree = Html::parse_document(html);
    let text_of = |selector: &str| {
        let selector = Selector::parse(selector).expect("a well-formed selector");
        tree.select(&selector).next().map(|element| element.text().collect::<String>())
    };
    // A wiki's markup says where its article is, and its infoboxes would not survive the guessing.
    if let Some(title) = text_of("#firstHeading") {
        return Ok(Article { title: Some(title), written: None, body });
    }
    let whole_page = Article { title: text_of("title"), written: None, body };
    let is_shallow = tree.tree.nodes().all(|node| node.ancestors().nth(READABLE_DEPTH).is_none());
    Ok(is_shallow.then(|| main_article(&comments::removed(tree))).flatten().unwrap_or(whole_page))
}

fn main_article(html: &str) -> Option<Article> {
    let limits = Config { max_elements_to_parse: READABLE_ELEMENTS, ..Config::default() };
    let article = Readability::new(html, None, Some(limits)).ok()?.parse().ok()?;
    let Page::Content { body, .. } = extract::read(&article.content, &|_| None) else { return None };
    // Sites stamp a page as modified for any change of layout, so the day of publication is the safer age.
    let stamps = [article.published_time, article.modified_time];
    let written = stamps.iter().flatten().find_map(|stamp| stamp.trim().get(.."2000-01-01".len())?.parse().ok());
    Some(Article { title: Some(article.title), written, body })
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
    format!("{}\n{}", document.source.title, document.body.texts().join("\n"))
}

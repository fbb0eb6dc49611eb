//! HTML into the source's own words: an article's passages, a guide's steps, a thread's answers or a word's senses.

mod article;
pub mod comments;
mod dictionary;
pub mod file;
mod guide;
mod nesting;
mod table;
mod tex;
mod text;
mod thread;
mod wikihow;

use scraper::{ElementRef, Html};

pub use self::nesting::is_too_deep;
pub use self::tex::without_formulas;
use crate::evidence::Body;

pub enum Page {
    /// `title` is given where the page states it more exactly than its entry does.
    Content {
        title: Option<String>,
        body: Body,
    },
    /// It only sends the reader on, to this path.
    Redirect(String),
    Empty,
}

/// `link` turns an address in the page into a path in the same archive.
pub fn read(html: &str, link: &dyn Fn(&str) -> Option<String>) -> Page {
    if is_too_deep(html) {
        return Page::Empty;
    }
    let document = Html::parse_document(html);
    let page = document.root_element();
    // A search of the text spares most pages several searches of their tree.
    if html.contains("http-equiv")
        && let Some(path) = refresh_target(page).and_then(link)
    {
        return Page::Redirect(path);
    }
    if html.contains("step-wrapper")
        && let Some(steps) = guide::read(page, link)
    {
        return Page::Content { title: guide::title(page), body: Body::Guide(steps) };
    }
    if html.contains("steps_list_2")
        && let Some(steps) = wikihow::read(page, link)
    {
        return Page::Content { title: wikihow::title(page), body: Body::Guide(steps) };
    }
    if html.contains("advice") && is_placeholder(page) {
        return Page::Empty;
    }
    if html.contains("\"question") && thread::is_thread(page) {
        let posts = thread::read(page);
        if posts.is_empty() {
            return Page::Empty;
        }
        return Page::Content { title: thread::title(page), body: Body::Thread(posts) };
    }
    let passages = article::read(page);
    if passages.is_empty() {
        Page::Empty
    } else {
        Page::Content { title: article::title(page), body: Body::Article(passages) }
    }
}

/// A dictionary's page. One that has no senses is read as any other.
pub fn read_dictionary(html: &str, link: &dyn Fn(&str) -> Option<String>) -> Page {
    let senses =
        if is_too_deep(html) { Vec::new() } else { dictionary::read(Html::parse_document(html).root_element()) };
    if senses.is_empty() { read(html, link) } else { Page::Content { title: None, body: Body::Dictionary(senses) } }
}

/// What a wiki's scraper leaves where a page failed to download.
fn is_placeholder(page: ElementRef<'_>) -> bool {
    ["section.intro", "section.advice"].iter().all(|css| text::first(page, &[css]).is_some())
        && text::first(page, &["#mw-content-text, article"]).is_none()
}

/// A short piece of markup, such as a title, as text.
pub fn plain(html: &str) -> String {
    text::line(Html::parse_fragment(html).root_element())
}

fn refresh_target(page: ElementRef<'_>) -> Option<&str> {
    let content = text::first(page, &["head > meta[http-equiv=refresh i]"])?.attr("content")?;
    let (_, address) = content.split_once('=')?;
    Some(address.trim().trim_matches(['\'', '"']))
}

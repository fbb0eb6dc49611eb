//! A MediaWiki article, or any other page, as passages under their headings.

use scraper::{ElementRef, Node};

use super::text::{self, DEEPEST, Text};
use super::{comments, table};
use crate::evidence::{Content, Passage};

/// Where the main text is, from the most telling sign to the least.
const MAIN_TEXT: [&str; 8] = [
    "#mw-content-text",
    "#wikiRenderedText",
    "[itemprop=text]",
    "main",
    "[role=main]",
    "#content",
    "article:has(h1)",
    "body",
];

/// Sections that list other works and say nothing of the subject.
const APPENDICES: [&str; 7] =
    ["References", "External links", "See also", "Further reading", "Footnotes", "Citations", "Works cited"];

/// Archives from before 2016 end each page so, with nothing in the markup to say that the scraper wrote it.
const UNMARKED_FOOTER: &str = "This article is issued from ";

/// The main heading, where the page's title is that and the site's name, as in "Burns | MedlinePlus".
pub fn title(page: ElementRef<'_>) -> Option<String> {
    let [title, heading] =
        ["head > title", "h1:not(#firstHeading)"].map(|css| text::first(page, &[css]).map(text::line));
    let rest = title.as_deref()?.strip_prefix(heading.as_deref()?)?;
    heading.filter(|_| [" | ", ": ", " - ", " – ", " — "].iter().any(|separator| rest.starts_with(separator)))
}

pub fn read(page: ElementRef<'_>) -> Vec<Passage> {
    let mut roots = MAIN_TEXT.iter().filter_map(|css| text::select(page, css).into_iter().find(is_the_pages_own));
    let mut passages =
        roots.find_map(|root| Some(passages(root)).filter(|found| !found.is_empty())).unwrap_or_default();
    // An infobox often stands before the opening paragraph, which readers of a document expect to come first.
    let opening = passages.iter().position(|passage| matches!(passage.content, Content::Prose(_)));
    if let Some(opening) = opening.filter(|&at| passages[at].heading.is_none()) {
        passages[..=opening].rotate_right(1);
    }
    passages
}

/// Comments and the answers of a list of questions mark their text as the main text does.
fn is_the_pages_own(root: &ElementRef<'_>) -> bool {
    let is_answer = |element: ElementRef<'_>| element.attr("itemtype").is_some_and(|kind| kind.ends_with("/Answer"));
    let mut around = root.ancestors().filter_map(ElementRef::wrap).chain([*root]);
    !around.any(|element| comments::are_in(element.value()) || is_answer(element))
}

#[derive(Clone, Copy)]
enum Run {
    Prose,
    Item,
}

#[derive(Default)]
struct Walk {
    passages: Vec<Passage>,
    pending: Text,
    heading: Option<String>,
    /// The level of the appendix's heading, while inside one.
    appendix: Option<u8>,
    /// Inside the comments with which a scraper marks its own additions.
    in_addition: bool,
    /// The bytes of tables' rows so far.
    tabulated: usize,
}

fn passages(root: ElementRef<'_>) -> Vec<Passage> {
    let mut walk = Walk::default();
    walk.children(root, Run::Prose, 0);
    walk.passages
}

impl Walk {
    fn children(&mut self, parent: ElementRef<'_>, run: Run, depth: usize) {
        for child in parent.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Comment(comment), _) if comment.contains("htdig_noindex") => {
                    self.in_addition = !comment.contains('/');
                }
                _ if self.in_addition => {}
                (_, Some(element)) if depth >= DEEPEST || text::is_apparatus(element.value()) => {}
                (_, Some(element)) if holds_blocks(element) => {
                    self.finish(run);
                    self.block(element, run, depth + 1);
                }
                _ if self.appendix.is_none() => self.pending.add(child, depth),
                _ => {}
            }
        }
        self.finish(run);
    }

    fn block(&mut self, element: ElementRef<'_>, run: Run, depth: usize) {
        match element.value().name().as_bytes() {
            [b'h', level @ b'1'..=b'6'] => self.start_section(level - b'0', text::line(element)),
            // A picture's caption and credit are apparatus, but a table in a figure is the article's.
            b"figure" if text::first(element, &["table"]).is_none() => {}
            b"table" if self.appendix.is_some() => {}
            b"table" => match table::read(element, self.heading.as_deref(), &mut self.tabulated) {
                Some(rows) => self.passages.extend(rows),
                None => self.children(element, run, depth),
            },
            b"li" | b"dt" => self.children(element, Run::Item, depth),
            _ => self.children(element, run, depth),
        }
    }

    fn start_section(&mut self, level: u8, heading: String) {
        if self.appendix.is_some_and(|appendix| level > appendix) {
            return;
        }
        self.appendix =
            (APPENDICES.contains(&heading.as_str()) || level > 1 && comments::follow(&heading)).then_some(level);
        // The first level is the page's title.
        self.heading = Some(heading).filter(|heading| level > 1 && text::can_repeat(heading));
    }

    fn finish(&mut self, run: Run) {
        let words = self.pending.take_lines().join(" ");
        if !words.is_empty() && !words.starts_with(UNMARKED_FOOTER) {
            let content = match run {
                Run::Prose => Content::Prose(words),
                Run::Item => Content::Item(words),
            };
            self.passages.push(Passage { heading: self.heading.clone(), content });
        }
    }
}

/// A block, or a wrapper such as a custom element with blocks directly inside it.
fn holds_blocks(element: ElementRef<'_>) -> bool {
    text::is_block(element.value()) || element.child_elements().any(|child| text::is_block(child.value()))
}

//! What memory offered, and the rule that a fact is never spoken without a later one that may change it.

use std::sync::Arc;

use jiff::civil::Date;

use super::statement::{as_of, as_others_would_say, windows};
use crate::english::days;
use crate::evidence::{Document, Links, Origin};
use crate::gate::citation::Check;
use crate::gate::proposal::{Bar, Ground, Proposal, Quote};
use crate::gate::window::Window;

pub struct Recalled<'a> {
    /// Newest first.
    pub documents: &'a [Arc<Document>],
    /// Those that may answer.
    pub windows: Vec<Window>,
    only_as_changes: Vec<Window>,
    today: Option<Date>,
}

impl<'a> Recalled<'a> {
    pub fn new(documents: &'a [Arc<Document>], question: &str, today: Option<Date>) -> Self {
        let windows = documents.iter().flat_map(windows).map(|window| as_of(window, today));
        let windows = windows.map(|window| as_others_would_say(window, question));
        let (only_as_changes, windows) = windows.partition(|window| links(window).only_as_change);
        Self { documents, windows, only_as_changes, today }
    }

    pub fn may_have_changed(&self, window: &Window) -> bool {
        self.changes(window).next().is_some()
    }

    pub fn is_newer(&self, one: &Window, other: &Window) -> bool {
        self.age(one) < self.age(other)
    }

    fn age(&self, window: &Window) -> Option<usize> {
        self.documents.iter().position(|document| Arc::ptr_eq(document, &window.document))
    }

    /// The quotes and what may change them as one answer, newest first.
    pub fn in_own_words(&self, quotes: Vec<Quote>, confidence: f32, bar: Bar) -> Proposal {
        let mut quotes = self.with_changes(quotes);
        quotes.sort_by_key(|quote| self.age(&quote.window));
        let retell = |quote: &Quote| {
            let said = quote.window.document.source.date;
            days::retold(quote.window.sentence(quote.part.clone()), said, self.today)
        };
        let closed =
            |text: String| if quotes.len() == 1 || text.ends_with(['.', '!', '?']) { text } else { text + "." };
        let text = quotes.iter().map(retell).map(closed).collect::<Vec<_>>().join(" ");
        Proposal { text, grounds: quotes.into_iter().map(Ground::Quote).collect(), confidence, bar }
    }

    /// Adds a quote that the answer rests on and does not repeat.
    pub fn cite_too(&self, proposal: &mut Proposal, quote: Quote) {
        for quote in self.with_changes(vec![quote]) {
            if proposal.quotes().all(|cited| !is_the_same(&cited.window, &quote.window)) {
                proposal.grounds.push(Ground::Quote(quote));
            }
        }
    }

    fn with_changes(&self, mut quotes: Vec<Quote>) -> Vec<Quote> {
        let mut next = 0;
        while let Some(Quote { window, support, .. }) = quotes.get(next).cloned() {
            for change in self.changes(&window) {
                if quotes.iter().all(|quote| !is_the_same(&quote.window, change)) {
                    quotes.push(Quote::whole(change.clone(), Check::Passage, support));
                }
            }
            next += 1;
        }
        quotes
    }

    fn changes(&self, window: &Window) -> impl Iterator<Item = &Window> {
        let paths = links(window).changed_by;
        self.windows
            .iter()
            .chain(&self.only_as_changes)
            .filter(move |other| paths.contains(&other.document.source.path))
    }
}

pub fn are_related(one: &Window, other: &Window) -> bool {
    links(one).related.contains(&other.document.source.path)
}

fn links(window: &Window) -> Links {
    match &window.document.source.origin {
        Origin::Fact { links, .. } | Origin::Said { links } => links.clone(),
        _ => Links::default(),
    }
}

pub fn is_the_same(one: &Window, other: &Window) -> bool {
    Arc::ptr_eq(&one.document, &other.document) && one.text == other.text
}

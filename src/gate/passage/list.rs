//! A sentence that ends in a colon is nothing without its list, nor one item without the others.

use anyhow::Result;

use crate::evidence::{Body, Content, Passage};
use crate::gate::asked::Asked;
use crate::gate::proposal::Quote;
use crate::gate::window::Window;
use crate::understand::Form;

/// In bytes: the entailment model refuses a long statement.
const LONGEST_ENTAILED: usize = 800;
const MOST_ITEMS: usize = 15;
/// In words. Longer items are paragraphs, and stand by themselves.
const LONGEST_ITEM: usize = 30;

/// The quote with the list that it opens or lies in, a line for each item.
pub fn with_its_list(quote: &Quote) -> Option<Quote> {
    let lines = list(quote).filter(|lines| lines.len() > 1)?;
    Some(Quote::whole(Window::listing(&quote.window, &lines), quote.check, quote.support))
}

/// How surely the list is the one asked for, where the words that open it have all of the question's.
pub fn support(asked: &Asked<'_>, quote: &Quote) -> Result<f32> {
    let (opening, items) = quote.text().split_once(":\n").unwrap_or(("", quote.text()));
    let is_announced = asked.terms.share(asked.terms.met_in(&(quote.window.frame() + opening))) == 1.0;
    match asked
        .question
        .statement(&items.replace('\n', ", "))
        .filter(|_| is_announced && asked.question.form() != Form::YesNo)
    {
        Some(statement) if items.len() <= LONGEST_ENTAILED => {
            Ok(asked.gate.compare(&quote.window.framed(), &statement)?.entailed)
        }
        _ => Ok(0.0),
    }
}

fn list(quote: &Quote) -> Option<Vec<&str>> {
    let Body::Article(passages) = &quote.window.document.body else { return None };
    let holds_it = |passage: &Passage| match &passage.content {
        Content::Prose(text) => text.ends_with(quote.text()) && text.ends_with(':'),
        Content::Item(text) => *text == quote.window.text,
        Content::Field(_) | Content::Row(_) => false,
    };
    let at = passages.iter().position(holds_it)?;
    let earlier = passages[..=at].iter().rev().map_while(item).count();
    let first = at + 1 - earlier;
    let items: Vec<&str> = passages[first..].iter().map_while(item).collect();
    let opening = match first.checked_sub(1).map(|before| &passages[before].content) {
        Some(Content::Prose(text)) if text.ends_with(':') => crate::english::text::sentences(text).last(),
        _ => None,
    };
    // Part of a list would pass for the whole.
    let is_whole = !matches!(passages.get(first + items.len()), Some(Passage { content: Content::Item(_), .. }));
    (is_whole && items.len() <= MOST_ITEMS).then(|| opening.into_iter().chain(items).collect())
}

fn item(passage: &Passage) -> Option<&str> {
    match &passage.content {
        Content::Item(text) if text.split(' ').nth(LONGEST_ITEM).is_none() => Some(text),
        _ => None,
    }
}

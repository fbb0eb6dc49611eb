//! An answer that another rests on, and the date or the amount that it gives.

use crate::english::dates::Period;
use crate::english::quantity::Quantity;
use crate::english::{casing, words};
use crate::evidence::{Body, Content};
use crate::gate::answer::Answer;
use crate::understand::Question;

#[derive(Clone)]
pub struct Premise {
    pub question: Question,
    pub answer: Answer,
}

impl Premise {
    pub(super) fn statement(&self) -> Option<String> {
        let asked = casing::restore(self.question.text(), &self.answer.citation().excerpt().text());
        let value = self.day().map(Period::written);
        Question::new(&asked).ok()?.statement(value.as_deref().unwrap_or(self.answer.text()))
    }

    pub(super) fn day(&self) -> Option<Period> {
        self.date().filter(|date| date.first == date.last)
    }

    /// Where the answer is the year of a fuller date in its quote, that date. Where it is a whole life or war, the end
    /// that was asked for.
    pub(super) fn date(&self) -> Option<Period> {
        let (given, citation) = (Period::of_phrase(self.answer.text())?, self.answer.citation());
        match (&Period::all_in(self.answer.text())[..], self.question.text().rsplit(' ').next()) {
            (&[start, _], Some("born" | "begin")) => return Some(start),
            (&[_, end], Some("die" | "end")) => return Some(end),
            _ => {}
        }
        let quote = citation.excerpt().text();
        let fuller = citation.mark().and_then(|mark| Period::all_in(&quote[..mark.end]).pop());
        let is_the_year_of = |fuller: &Period| given.first.year() == given.last.year() && given.holds(*fuller);
        Some(fuller.filter(|_| !self.answer.text().contains(' ')).filter(is_the_year_of).unwrap_or(given))
    }

    /// The least and the most that the answer says. A reader often stops short of the unit, so the quote is read on.
    pub(super) fn amount(&self) -> Option<(Quantity, Quantity)> {
        let citation = self.answer.citation();
        let (quote, given) = (citation.excerpt().text(), Quantity::range_in(self.answer.text())?);
        let read_on = citation.mark().and_then(|mark| Quantity::range_in(&quote[mark.start..]));
        Some(read_on.unwrap_or(given))
    }

    /// Two dates from two pages may be those of two people.
    pub(super) fn is_on_the_page_of(&self, other: &Self) -> bool {
        let sources = self.answer.citation().source().zip(other.answer.citation().source());
        sources.is_some_and(|(one, other)| one == other || one.origin.is_remembered() && other.origin.is_remembered())
    }

    /// Whether it is from memory, or from the page of the one asked about, which opens in the present tense.
    pub(super) fn is_of_the_living(&self) -> bool {
        let Some(document) = self.answer.citation().document() else { return false };
        let Body::Article(passages) = &document.body else { return false };
        let mut prose = passages.iter().filter_map(|passage| match &passage.content {
            Content::Prose(text) => Some(text),
            _ => None,
        });
        let tense = prose.next().and_then(|opening| words::split(opening).find(|word| ["is", "was"].contains(word)));
        let is_their_page = words::keys(document.source.bare_title())
            .last()
            .is_some_and(|name| words::keys(self.question.text()).contains(name));
        document.source.origin.is_remembered() || is_their_page && tense == Some("is")
    }
}

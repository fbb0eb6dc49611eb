//! Answers from memory. Its statements are few, short and true, so the whole difficulty is the near miss: the spare
//! car key asked for, and the spare house key known.

mod wording;

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use self::wording::Wording;
use super::candidate::Candidate;
use super::checks;
use super::citation::Check;
use super::fact::{as_question, phrases};
use super::inquiry::Inquiry;
use super::lists::best;
use super::proposal::{Bar, Proposal, Quote, Weighed};
use super::terms::MatchedTerms;
use super::window::{Window, agree, blocks};
use crate::english::casing;
use crate::english::pronouns::person;
use crate::english::words::{self, Lexicon};
use crate::english::{calendar, verbs};
use crate::evidence::{Document, Origin};
use crate::models::Reader;
use crate::understand::{Form, Question};

/// The entailment needed where the statement has every word of the question, and where it has a synonym.
const SUPPORT_IN_SAME_WORDS: f32 = 0.5;
const SUPPORT_IN_OTHER_WORDS: f32 = 0.85;
const MOST_READ: usize = 3;
/// A reply this short, with no verb, is no statement until it is joined to its question.
const LONGEST_FRAGMENT: usize = 8;

/// The entailment model reads "Lock the door: failed" as half a yes.
static FAILING: Lexicon = Lexicon::new(
    "failed fail fails failure error unable couldn't didn't not aborted cancelled canceled skipped refused denied \
     timeout timed interrupted pending postponed unfinished incomplete partly partially",
);

pub fn answer(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    if let Some(weighed) = documents.iter().find_map(|document| reply_to_this_wording(inquiry, document)) {
        inquiry.settle(vec![weighed], |_, _| true);
    }
    if inquiry.is_settled() {
        return Ok(());
    }
    let share = |window: &Window| inquiry.terms.share(inquiry.terms.met_in(&window.text));
    let windows = documents.iter().flat_map(windows).map(|window| as_others_would_say(inquiry, window));
    let windows = best(windows.collect(), MOST_READ, share);
    let mut weighed = Vec::new();
    for window in &windows {
        if !inquiry.out_of_time() {
            weighed.push(weigh(inquiry, window)?);
        }
    }
    inquiry.settle(weighed, |one, other| agree(one.text(), other.text()));
    Ok(())
}

/// Sam's "I am allergic to eggs", for a question about Sam.
fn as_others_would_say(inquiry: &Inquiry<'_>, window: Window) -> Window {
    let speaker = &window.document.source.name;
    if inquiry.terms.share_of(speaker) < 1.0 {
        return window;
    }
    let original = window.sentence(window.whole()).to_owned();
    Window::reworded(&window.document, person::named(&window.text, speaker), original)
}

fn text_of(document: &Document) -> String {
    blocks(document).iter().flat_map(|block| block.texts()).collect::<Vec<_>>().join("\n")
}

/// The question that a person replied to, if the document is such a reply.
fn replied_to(document: &Document) -> Option<Question> {
    match &document.source.origin {
        Origin::Fact { asked: Some(asked), .. } => Question::new(asked).ok(),
        _ => None,
    }
}

fn reply_to_this_wording(inquiry: &Inquiry<'_>, document: &Arc<Document>) -> Option<Weighed> {
    replied_to(document).filter(|asked| asked.wording() == inquiry.question.wording())?;
    let text = text_of(document);
    let candidate = Candidate { answer: Some(text.clone()), ..Candidate::of(document, text.clone()) };
    let quote = Quote::whole(Window::reworded(document, text.clone(), text.clone()), Check::PersonReply, 1.0);
    Some(Weighed { candidate, outcome: Ok(Proposal::quoting(text, quote, 1.0, Bar::fixed(1.0))) })
}

/// A reply is read together with its question, and quoted alone.
pub fn windows(document: &Arc<Document>) -> Vec<Window> {
    let Some(asked) = replied_to(document) else {
        return blocks(document).iter().flat_map(|block| block.windows(document)).collect();
    };
    let reply = text_of(document);
    let bare = person::without_pronoun(&reply);
    let joined = asked.statement(bare).filter(|_| is_fragment(bare));
    let text = joined.unwrap_or_else(|| format!("{} {}", as_question(asked.text()), words::capitalize(&reply)));
    vec![Window::reworded(document, text, reply)]
}

fn is_fragment(reply: &str) -> bool {
    let has_verb =
        words::split(reply).map(words::fold).any(|word| verbs::is_finite(&word) || verbs::is_auxiliary(&word));
    !has_verb && words::split(reply).count() <= LONGEST_FRAGMENT
}

fn weigh(inquiry: &Inquiry<'_>, window: &Window) -> Result<Weighed> {
    let failed = |reason: String| Ok(Weighed::failed(window.candidate(), reason));
    let met = inquiry.terms.met_in(&window.text);
    if met == MatchedTerms::default() {
        return failed("it shares no word with the question".into());
    }
    if let Err(reason) = checks::evidence(inquiry.question, &inquiry.terms, &window.text, met) {
        return failed(reason);
    }
    let wording = Wording::of(&inquiry.terms, &window.text);
    match &wording {
        Wording::Other(word) => return failed(format!("it does not mention \"{word}\"")),
        Wording::Near if inquiry.hazardous => return failed("there is danger, and the words differ".into()),
        Wording::Same | Wording::Near => {}
    }
    let Some(asked) = as_asked_of(inquiry, window)? else { return failed("it is about another thing".into()) };
    let Some(phrase) = read(inquiry, &asked, window)? else { return failed("no answer was read".into()) };
    let Some(statement) = asked.statement(&phrase) else { return failed("it makes no statement".into()) };
    let scores = inquiry.gate.compare(&window.text, &statement)?;

    // That Sam is allergic to eggs "contradicts" his being allergic to nuts, so a no needs every word.
    let denied =
        asked.form() == Form::YesNo && inquiry.terms.share(met) == 1.0 && scores.contradicted > scores.entailed;
    let (phrase, support) = if denied { ("No".to_owned(), scores.contradicted) } else { (phrase, scores.entailed) };
    let is_a_failure = window.document.source.origin == Origin::Journal && FAILING.occurs_in(&window.text);
    if is_a_failure && !denied && !FAILING.occurs_in(inquiry.question.text()) {
        return failed("the assistant did not report that it succeeded".into());
    }
    let usual = if wording == Wording::Same && !denied { SUPPORT_IN_SAME_WORDS } else { SUPPORT_IN_OTHER_WORDS };
    let (quote, bar) =
        (Quote::entailing(window, window.whole(), support), Bar { usual, in_danger: SUPPORT_IN_OTHER_WORDS });
    let candidate = window.candidate().entailed(&phrase, statement, support);
    Ok(Weighed { candidate, outcome: Ok(Proposal::quoting(phrase, quote, support, bar)) })
}

/// The question in the window's capitals and terms, with the asker's name for "I" if the window names them. Nothing
/// if that shows the window to be about another thing.
fn as_asked_of(inquiry: &Inquiry<'_>, window: &Window) -> Result<Option<Question>> {
    let asked = casing::restore(inquiry.question.text(), &window.text);
    let asked = wording::of_the_thing_kept(&asked, &window.text);
    let Some(asked) = wording::of_the_shutoff(&asked, &window.text) else { return Ok(None) };
    let name = inquiry.question.speaker().filter(|name| person::is_named_in(&window.text, name));
    let named = name.map(|name| person::named(&asked, name));
    Ok(Some(Question::new(&named.unwrap_or(asked))?))
}

/// The best phrase among the person's own words. The reader's doubt is ignored: entailment decides.
fn read(inquiry: &Inquiry<'_>, asked: &Question, window: &Window) -> Result<Option<String>> {
    if asked.form() == Form::YesNo {
        return Ok(Some("Yes".to_owned()));
    }
    let reading = inquiry.gate.models.read(Reader::Quick, &as_question(asked.text()), &[&window.text])?.remove(0);
    let fits = |phrase: &&str| {
        checks::answer(asked, &inquiry.terms, phrase).is_ok()
            && wording::is_of_the_kind_asked(asked, phrase, &window.text)
    };
    let places = phrases(&window.text, window, &reading).into_iter().filter_map(|phrase| phrase.place);
    Ok(places.map(|place| with_its_month(&window.text, place)).find(fits).map(str::to_owned))
}

/// The reader may take the "3" out of "3 March". It is checked, and given, as the date that it is.
fn with_its_month(text: &str, place: Range<usize>) -> &str {
    let is_month = |word: &&str| calendar::MONTHS.occurs_in(word);
    let ends_in_a_number = words::split(&text[place.clone()]).last().is_some_and(words::has_digit);
    let next = text[place.end..].strip_prefix(' ').and_then(|after| after.split(|c: char| !c.is_alphabetic()).next());
    let added = next.filter(is_month).filter(|_| ends_in_a_number).map_or(0, |month| 1 + month.len());
    &text[place.start..place.end + added]
}

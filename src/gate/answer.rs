//! The gate's one exit. An answer's fields are private to this file, so nothing but [`admit`] can make one.

use super::asked::Asked;
use super::checks::reaches;
use super::citation::{Check, Citation};
use super::proposal::{Proposal, Quote};
use super::{danger, neighbours, own_files};
use crate::english::amounts;
use crate::evidence::{Authority, Origin};
use crate::understand::{Danger, Form};

/// The least entailment at which a quote may be cited, whatever else speaks for it.
pub const LEAST_SUPPORT: f32 = 0.5;
/// In words. Conditions that would make an answer longer are still cited and spoken.
const LONGEST_WITH_CONDITIONS: usize = 60;
/// Of a page that is given whole, this many sentences are looked at for warnings and for orders to an assistant.
const MOST_CLASSIFIED: usize = 80;

/// Why a proposal was refused. A model that cannot run is one more reason, since the safe side is no answer.
struct Refused(String);

impl<E: std::fmt::Display> From<E> for Refused {
    fn from(reason: E) -> Self {
        Self(format!("{reason:#}"))
    }
}

/// There is no answer without a citation.
#[derive(Clone, Debug)]
pub struct Answer {
    text: String,
    confidence: f32,
    /// Never empty.
    citations: Vec<Citation>,
}

/// Makes the answer, or gives the reason why not.
pub fn admit(asked: &Asked<'_>, proposal: &Proposal) -> Result<Answer, String> {
    checked(asked, proposal).map_err(|Refused(reason)| reason)
}

/// The rules come before the confidence, so that a refit can tell which candidates lacked nothing else, and the checks
/// that need a model after it.
fn checked(asked: &Asked<'_>, proposal: &Proposal) -> Result<Answer, Refused> {
    let mut citations: Vec<Citation> = proposal.grounds.iter().map(|ground| ground.cite(&proposal.text)).collect();
    let path =
        citations.first().ok_or("it cites nothing")?.source().map_or(String::new(), |source| source.path.clone());
    let unbarred =
        |text: &str| if (asked.barred)(text, &path) { Err("a person marked this answer as wrong") } else { Ok(()) };
    unbarred(&proposal.text)?;
    proposal.quotes().try_for_each(|quote| may_be_cited(asked, &proposal.text, quote))?;

    let mut in_danger = asked.danger.is_present() || proposal.quotes().any(|quote| shows_a_dose(&proposal.text, quote));
    let safe = |in_danger: bool| {
        proposal.quotes().filter(|_| in_danger).try_for_each(|quote| danger::check(asked, quote))?;
        reaches("confidence", proposal.confidence, proposal.bar.at(in_danger))
    };
    safe(in_danger)?;
    for quote in proposal.quotes().filter(|quote| !quote.window.document.source.origin.is_remembered()) {
        in_danger |= is_the_pages_word(asked, quote)?.shows_danger;
        says_so(asked, &proposal.text, quote)?;
    }
    safe(in_danger)?;

    let mut text = proposal.text.clone();
    if let Some(quote) = proposal.quotes().next().filter(|quote| in_danger && keeps_its_conditions(asked, &text, quote))
    {
        if quote.check == Check::Entailment {
            quote.window.sentence(quote.focus.clone()).clone_into(&mut text);
        }
        let source = &quote.window.document.source;
        let is_a_page = source.is_published() || source.file_section().is_some();
        for condition in if is_a_page { danger::conditions(asked, quote)? } else { Vec::new() } {
            if asked.gate.is_addressed_by(condition.sentences())? {
                continue;
            }
            let longer = format!("{text} {}", condition.text());
            text = if longer.split(' ').count() <= LONGEST_WITH_CONDITIONS { longer } else { text };
            citations.push(condition.cite(None));
        }
        unbarred(&text)?;
    }
    for warning in proposal.quotes().take(1).flat_map(own_files::marked_warnings) {
        let is_new = citations.iter().all(|cited| !warning.text().contains(&cited.excerpt().text()));
        if is_new && !asked.gate.is_addressed_by(warning.sentences())? {
            citations.push(warning.cite(None));
        }
    }
    Ok(Answer { text, confidence: proposal.confidence, citations })
}

fn may_be_cited(asked: &Asked<'_>, answer: &str, quote: &Quote) -> Result<(), String> {
    let document = &quote.window.document;
    if document.authority() == Authority::None {
        return Err("this archive is set to give leads only".into());
    }
    if quote.text().contains(char::REPLACEMENT_CHARACTER) {
        return Err("some of the quote's letters could not be read".into());
    }
    own_files::check(asked, answer, quote)?;
    if quote.check == Check::Entailment {
        reaches("entailment", quote.support, LEAST_SUPPORT)?;
    }
    let is_a_statement = matches!(quote.check, Check::Entailment | Check::Passage) && document.source.is_published();
    if is_a_statement { neighbours::check(asked, answer, quote) } else { Ok(()) }
}

/// The evidence can show danger as well as the question. A phrase that is no amount does not hand the dose on.
fn shows_a_dose(answer: &str, quote: &Quote) -> bool {
    danger::gives_a_dose(quote.text()) && (quote.check != Check::Entailment || amounts::tells_quantity(answer))
}

struct PagesWord {
    /// Advice from an unknown site warns of something.
    shows_danger: bool,
}

/// Fails if the quote, or the sentence that leads into it, addresses an assistant.
fn is_the_pages_word(asked: &Asked<'_>, quote: &Quote) -> Result<PagesWord, Refused> {
    let document = &quote.window.document;
    let is_advice = matches!(quote.check, Check::SameTask | Check::SameQuestion);
    // An archive's guide is read out as a guide, and may have hundreds of lines.
    if is_advice && matches!(document.source.origin, Origin::Archive { .. }) {
        return Ok(PagesWord { shows_danger: false });
    }
    let sentences = || quote.lead_in().into_iter().chain(quote.sentences()).take(MOST_CLASSIFIED);
    let is_suspect =
        |sentence: &&str| document.source.file_section().is_none() || own_files::may_address_an_assistant(sentence);
    if asked.gate.is_addressed_by(sentences().filter(is_suspect))? {
        return Err("it addresses an assistant, and is not the page's word".into());
    }
    let is_unvouched = document.authority() != Authority::Reference && quote.check != Check::Entailment;
    let shows_danger = is_unvouched && asked.gate.kinds_of(sentences())?.iter().any(|kind| kind.is_grave_warning());
    Ok(PagesWord { shows_danger })
}

/// What entailment alone would let through.
fn says_so(asked: &Asked<'_>, answer: &str, quote: &Quote) -> Result<(), Refused> {
    // A claim is its own statement.
    let affirmed = asked.question.statement(answer).filter(|_| asked.question.form() == Form::YesNo);
    match answer {
        "Yes" => danger::check_yes(asked, affirmed.as_ref().unwrap_or(&asked.text), quote)??,
        "No" => danger::check_no(asked, quote)??,
        _ => neighbours::check_person(asked, quote)??,
    }
    Ok(())
}

/// A dose or a limit is never a bare phrase, nor is the household's word on what somebody may have.
fn keeps_its_conditions(asked: &Asked<'_>, answer: &str, quote: &Quote) -> bool {
    let is_leave =
        answer == "Yes" && asked.danger == Danger::Permission && !quote.window.document.source.is_published();
    quote.check == Check::Passage || quote.check == Check::Entailment && (amounts::tells_quantity(answer) || is_leave)
}

impl Answer {
    /// A phrase; Yes or No; a passage; a dose or a limit with its conditions; a guide's steps, a line each; or a thread's reply.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn confidence(&self) -> f32 {
        self.confidence
    }

    /// The one that the answer is spoken with.
    pub fn citation(&self) -> &Citation {
        &self.citations[0]
    }

    pub fn citations(&self) -> &[Citation] {
        &self.citations
    }
}

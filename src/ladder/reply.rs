//! The reply to a question, as every door shows it. Nothing here converts back into evidence.

use std::ops::Range;
use std::sync::Arc;

use jiff::civil::Date;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Explanation, Step};
use crate::evidence::{Document, Excerpt, Origin, Source};
use crate::gate::{self, Check, Citation, Inconclusive};
use crate::understand::Kind;

/// The reply to a question.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Reply {
    /// The question as it was asked.
    pub question: String,
    /// Whether there is an answer.
    pub status: Status,
    /// A short phrase, Yes or No, a source's own sentences, a guide's steps or a thread's best reply. None unless answered.
    pub answer: Option<String>,
    /// Names this answer to this question, for marking it wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer_id: Option<String>,
    /// The whole reply in plain sentences, for a voice.
    pub speech: String,
    /// The rung that answered, or 5 when a ticket is open.
    pub rung: Option<u8>,
    /// The chance that the answer is right. None unless answered.
    pub confidence: Option<f32>,
    /// What proves the answer. Empty unless answered.
    pub citations: Vec<Cited>,
    /// With no answer, the closest pages. They are unverified.
    pub leads: Vec<Lead>,
    /// The open ticket's id.
    pub ticket: Option<String>,
    /// What happened on each rung, in order.
    pub trail: Vec<Step>,
    /// Milliseconds spent on the question, loading models aside.
    pub ms: u64,
    /// What sort of question it was taken for.
    pub kind: Kind,
    /// What to know before the answer, such as to call the emergency number. `speech` starts with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
    /// In an emergency, whether a person was alerted: `sent`, `pending` or `not_sent`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub(crate) alarm: Option<Alarm>,
    /// The name that misheard or misspelled words of the question were taken for. `speech` says so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name_meant: Option<String>,
    /// Said of the sample archive when it was searched, with how to get real ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    /// On request, what each rung offered and how each candidate scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Object>>)]
    pub(crate) explain: Option<Vec<Explanation>>,
    /// With no answer, what `speech` says all the same. Its quotes are the first of `leads`.
    #[serde(skip)]
    pub(crate) inconclusive: Option<Inconclusive>,
    /// The warning has words from memory.
    #[serde(skip)]
    pub(crate) has_precautions: bool,
    /// No notifier is set, so its ticket waits until somebody looks.
    #[serde(skip)]
    pub(crate) is_unnotified: bool,
    /// More time might have found an answer.
    #[serde(skip)]
    pub(crate) was_hurried: bool,
}

/// Whether a question was answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// A source proves the answer.
    Answered,
    /// Nothing does, and a ticket is open.
    Escalated,
    /// Nothing does.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Alarm {
    /// A notifier has taken it.
    Sent,
    /// None has yet, and they are tried again.
    Pending,
    /// No notifier is set, none worked, or the asker wanted no ticket.
    NotSent,
}

/// A copy of the gate's citation, for showing.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Cited {
    /// The archive's title, the site's host, or who said it.
    pub source: String,
    /// The page's title.
    pub title: String,
    /// The entry's path, the page's URL, or the memory's id.
    pub path: String,
    /// When the archive was made, the page written (or fetched, if it does not say), or the thing said.
    pub date: Option<Date>,
    /// The source's own words; `…` or a line break marks a gap.
    pub quote: String,
    /// `entailment`, `passage`, `person_reply`, `calculation`, `same_task` or `same_question`.
    #[schema(value_type = String)]
    pub check: Check,
    /// How strongly the quote supports the answer, from 0 to 1.
    pub support: f32,
    /// The id of the archive that holds the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub archive: Option<String>,
    /// It is from one of the household's own documents, which `path` names.
    #[serde(rename = "document", skip_serializing_if = "std::ops::Not::not")]
    pub is_document: bool,
    /// The page of that document, counted from 1, if it has pages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// The fact or document is private: do not speak it or show it to a language model.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    /// The bytes of the quote that hold the answer.
    #[serde(skip)]
    pub(crate) mark: Option<Range<usize>>,
    #[serde(skip)]
    pub(crate) document: Option<Arc<Document>>,
    #[serde(skip)]
    pub(crate) quoted: Excerpt,
}

/// A page that may help, but proved nothing.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Lead {
    /// The rung that found it.
    pub rung: u8,
    /// The archive's title, the site's host, or who said it.
    pub source: String,
    /// The page's title.
    pub title: String,
    /// The entry's path, the page's URL, or the memory's id.
    pub path: String,
    /// When the archive was made, the page written (or fetched, if it does not say), or the thing said.
    pub date: Option<Date>,
    /// Its closest passage.
    pub excerpt: String,
    /// Always false.
    pub verified: bool,
    /// The id of the archive that holds the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub archive: Option<String>,
    /// It is from one of the household's own documents, which `path` names.
    #[serde(rename = "document", skip_serializing_if = "std::ops::Not::not")]
    pub is_document: bool,
    /// The page of that document, counted from 1, if it has pages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    #[serde(skip)]
    pub(crate) document: Arc<Document>,
    #[serde(skip)]
    pub(crate) quoted: Excerpt,
}

impl Reply {
    /// A reply with no answer and nothing said yet.
    pub(crate) fn unknown(question: &str, kind: Kind) -> Self {
        Self {
            question: question.to_owned(),
            status: Status::Unknown,
            answer: None,
            answer_id: None,
            speech: String::new(),
            rung: None,
            confidence: None,
            citations: Vec::new(),
            leads: Vec::new(),
            ticket: None,
            trail: Vec::new(),
            ms: 0,
            kind,
            warning: None,
            alarm: None,
            name_meant: None,
            notice: None,
            explain: None,
            inconclusive: None,
            has_precautions: false,
            is_unnotified: false,
            was_hurried: false,
        }
    }

    /// Puts its quotes before the other leads. Namesakes and sources that disagree are the only ones.
    pub(crate) fn set_inconclusive(&mut self, rung: u8, found: Inconclusive) {
        let citations = found.answers().iter().map(gate::Answer::citation);
        let lead = |citation: &Citation| {
            let document = Arc::clone(citation.document().filter(|document| !document.source.is_private())?);
            Some(Lead::new(rung, gate::Lead { document, excerpt: citation.excerpt().clone() }))
        };
        let Some(mut leads) = citations.map(lead).collect::<Option<Vec<_>>>() else { return };
        let first = leads.first().map(|lead| lead.path.clone());
        leads.extend(self.leads.drain(..).filter(|other| !found.is_final() && Some(&other.path) != first.as_ref()));
        (self.leads, self.inconclusive) = (leads, Some(found));
    }

    /// Whether it is for the asker to say which was meant, so that no person need be troubled.
    pub(crate) fn leaves_a_choice(&self) -> bool {
        match &self.inconclusive {
            Some(Inconclusive::Namesakes(_) | Inconclusive::Disagreement(_)) => true,
            Some(Inconclusive::Offer(_) | Inconclusive::IfMeant { .. }) => self.kind != Kind::Household,
            Some(Inconclusive::Related(_)) | None => false,
        }
    }

    /// Whether it cites anything that is not published, or may speak it as a warning or a lead.
    pub(crate) fn holds_household_words(&self) -> bool {
        let cited = self.citations.iter().filter_map(|cited| cited.document.as_deref());
        let mut documents = cited.chain(self.leads.iter().map(|lead| &*lead.document));
        self.has_precautions || documents.any(|document| !document.source.is_published())
    }

    /// Puts somebody's allergies, conditions and medicines before the answer, and after any other warning.
    pub(crate) fn add_precautions(&mut self, said: String) {
        self.warning = Some(self.warning.iter().cloned().chain([said]).collect::<Vec<_>>().join(" "));
        self.has_precautions = true;
    }

    /// The one way to `Status::Answered`, and it takes what only the gate can make.
    pub(crate) fn set_answer(&mut self, rung: Option<u8>, answer: &gate::Answer, today: Date) {
        self.status = Status::Answered;
        self.answer = Some(answer.text().to_owned());
        self.rung = rung;
        self.confidence = Some(rounded(answer.confidence()));
        self.citations = answer.citations().iter().map(|citation| Cited::new(citation, today)).collect();
    }
}

impl Cited {
    /// A calculation has no document, and is dated `today`.
    pub(crate) fn new(citation: &Citation, today: Date) -> Self {
        let source = citation.source();
        Self {
            source: source.map_or("Rungs", |source| &source.name).to_owned(),
            title: source.map_or("Calculation", |source| &source.title).to_owned(),
            path: source.map_or("", |source| &source.path).to_owned(),
            date: source.map_or(Some(today), |source| source.date),
            quote: citation.excerpt().text(),
            check: citation.check(),
            support: rounded(citation.support()),
            archive: source.and_then(archive_of),
            is_document: source.and_then(Source::file_section).is_some(),
            page: citation.document().and_then(|document| document.page_of(citation.excerpt())),
            private: source.is_some_and(Source::is_private),
            mark: citation.mark(),
            quoted: citation.excerpt().clone(),
            document: citation.document().cloned(),
        }
    }
}

impl Lead {
    pub(crate) fn new(rung: u8, gate::Lead { document, excerpt }: gate::Lead) -> Self {
        let Source { name, title, path, date, .. } = document.source.clone();
        let archive = archive_of(&document.source);
        Self {
            rung,
            source: name,
            title,
            path,
            date,
            excerpt: excerpt.text(),
            verified: false,
            archive,
            is_document: document.source.file_section().is_some(),
            page: document.page_of(&excerpt),
            document,
            quoted: excerpt,
        }
    }
}

fn archive_of(source: &Source) -> Option<String> {
    match &source.origin {
        Origin::Archive { id, .. } => Some(id.clone()),
        _ => None,
    }
}

/// More places would only suggest a precision that the models lack.
pub(super) fn rounded(score: f32) -> f32 {
    (score * 1000.0).round() / 1000.0
}

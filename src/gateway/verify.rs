//! Checking a text. Verdicts go to the audit log and nowhere else.

use std::sync::Arc;

use anyhow::{Result, bail};
use serde_json::json;

use super::{AskOptions, Gateway};
use crate::clock::Deadline;
use crate::english::pronouns::subjects::{self, Reading};
use crate::evidence::{Body, Document, Origin, Passage, Source};
use crate::ladder::{Report, SentenceReport, Stopwatch, claims};
use crate::refusal::Refusal;
use crate::role::Caller;
use crate::store::audit;
use crate::understand::{self, Question};

/// In characters.
const LONGEST_TEXT: usize = 20_000;
const LONGEST_EVIDENCE: usize = 100_000;
const MOST_SENTENCES: usize = 200;

impl Gateway {
    /// Checks each sentence against the evidence, or with none against the ladder.
    pub(crate) fn verify(&self, text: &str, evidence: Option<&str>, caller: &Caller) -> Result<Report> {
        self.verify_with(text, evidence, &AskOptions::new(caller.clone()))
    }

    /// No ticket is opened, whatever the options say, and the deadline is each sentence's own.
    pub(crate) fn verify_with(&self, text: &str, evidence: Option<&str>, options: &AskOptions) -> Result<Report> {
        let sentences = sentences_of(text)?;
        if evidence.is_none() {
            self.catch_up_on_reading();
        }
        let watch = Stopwatch::start();
        let supplied = evidence.map(|evidence| self.supplied(evidence)).transpose()?;
        let check = |(sentence, reading): (&String, Reading)| match (&supplied, reading) {
            (Some(document), _) => self.check_against(sentence, document, &options.caller),
            (None, Reading::AsWritten) => self.check_on_the_ladder(sentence, options),
            (None, Reading::Guessed(guess)) if guess.chars().nth(understand::LONGEST).is_none() => {
                Ok(self.check_on_the_ladder(&guess, options)?.into_report_on(sentence))
            }
            (None, _) => {
                let detail = Some("it does not name what it is about, so it was not looked up".into());
                Ok(SentenceReport { detail, ..SentenceReport::unknown(sentence) })
            }
        };
        let checked = sentences.iter().zip(subjects::readings(&sentences)).map(check).collect::<Result<Vec<_>>>()?;
        if let Err(error) = checked.iter().try_for_each(|sentence| self.audit(sentence)) {
            tracing::warn!("the verdict was not recorded: {error:#}");
        }
        Ok(Report::new(checked, watch.ms(), options.explain))
    }

    fn supplied(&self, evidence: &str) -> Result<Arc<Document>> {
        if evidence.chars().nth(LONGEST_EVIDENCE).is_some() {
            let cure = "give only the part that bears on the claim";
            bail!(Refusal::TooLarge(format!("the evidence is over {LONGEST_EVIDENCE} characters; {cure}")));
        }
        if evidence.trim().is_empty() {
            bail!(Refusal::Invalid("the evidence is empty; give some, or leave it out to search the ladder".into()));
        }
        let source = Source {
            name: "Supplied by the caller".into(),
            title: String::new(),
            path: String::new(),
            date: Some(self.today()),
            origin: Origin::Supplied,
        };
        let passages = claims::paragraphs(evidence).into_iter().map(Passage::prose).collect();
        Ok(Arc::new(Document { source, body: Body::Article(passages) }))
    }

    fn check_against(&self, sentence: &str, evidence: &Arc<Document>, caller: &Caller) -> Result<SentenceReport> {
        let danger = self.understand_claim(&Question::new(sentence)?, caller, self.usual_allowance()).danger;
        let verify = |deadline: Deadline| self.gate.verify(sentence, danger, std::slice::from_ref(evidence), deadline);
        let deadline = self.usual_allowance().deadline();
        let mut verification = verify(deadline)?;
        // Nothing but fetching the models takes a whole allowance.
        if deadline.passed() {
            verification = verify(self.usual_allowance().deadline())?;
        }
        Ok(SentenceReport::judged(sentence, &verification, self.today()))
    }

    fn check_on_the_ladder(&self, sentence: &str, options: &AskOptions) -> Result<SentenceReport> {
        let time = self.allowance(options);
        let claim = Question::new(sentence)?;
        let understanding = self.understand_claim(&claim, &options.caller, time);
        let context = Arc::new(self.request_context(claim, understanding, options));
        self.ladder.check(&context, time, self.today())
    }

    fn audit(&self, sentence: &SentenceReport) -> Result<()> {
        let verdict = serde_json::to_value(sentence.verdict)?;
        let detail = json!({"path": sentence.citations.first().map(|cited| &cited.path), "support": sentence.support});
        audit::record(&self.store, self.clock.now(), &sentence.text, verdict.as_str().unwrap_or_default(), &detail)
    }
}

fn sentences_of(text: &str) -> Result<Vec<String>, Refusal> {
    let too_large = |what: String| Err(Refusal::TooLarge(format!("{what}; check it in parts")));
    if text.chars().nth(LONGEST_TEXT).is_some() {
        return too_large(format!("the text is over {LONGEST_TEXT} characters"));
    }
    let sentences = claims::split(text);
    if sentences.is_empty() {
        Err(Refusal::Invalid("the text is empty; give a statement, such as \"Water boils at 100 °C.\"".into()))
    } else if sentences.len() > MOST_SENTENCES {
        too_large(format!("the text has over {MOST_SENTENCES} sentences"))
    } else if sentences.iter().any(|sentence| sentence.chars().nth(understand::LONGEST).is_some()) {
        too_large(format!("a sentence is over {} characters", understand::LONGEST))
    } else {
        Ok(sentences)
    }
}

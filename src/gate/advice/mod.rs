//! Guides and threads. They make no statement to entail, so the gate shows instead that the source is about the very
//! thing that was asked, and gives it whole as that source's advice.

mod reworded;
pub mod side_question;
mod task;

use std::sync::Arc;

pub use self::reworded::{Calibration, in_other_words};
use self::task::Task;
use super::candidate::Candidate;
use super::citation::Check;
use super::inquiry::Inquiry;
use super::lists::best;
use super::proposal::{Bar, Proposal, Quote, Weighed};
use super::window::Window;
use crate::english::words;
use crate::evidence::{Body, Content, Document, Guide, Passage};
use crate::understand::{Form, Question};

const MOST_COMPARED: usize = 4;
/// Titles are written by people and are sometimes wrong, so no match of words is certain.
const CONFIDENCE_IN_SAME_WORDS: f32 = 0.99;

/// What a document would advise.
struct Advice<'a> {
    document: &'a Arc<Document>,
    check: Check,
    text: String,
    quote: String,
}

impl<'a> Advice<'a> {
    fn of(document: &'a Arc<Document>) -> Option<Self> {
        let (check, text, quote) = match &document.body {
            Body::Thread(posts) => {
                let reply = posts.iter().find(|post| post.is_endorsed())?.paragraphs.join("\n");
                (Check::SameQuestion, reply.clone(), reply)
            }
            Body::Dictionary(_) => return None,
            Body::Guide(guide) => (Check::SameTask, steps(guide), lines(guide)),
            Body::Article(passages) => {
                let listed = listed_steps(&document.source.title, passages)?;
                (Check::SameTask, listed.clone(), listed)
            }
        };
        (!quote.is_empty()).then_some(Self { document, check, text, quote })
    }

    fn title(&self) -> &str {
        &self.document.source.title
    }

    fn candidate(&self) -> Candidate {
        Candidate::of(self.document, self.quote.lines().next().unwrap_or_default().to_owned())
    }

    fn is_in_same_words(&self, question: &Question) -> Result<(), String> {
        match self.check {
            Check::SameTask if question.form() != Form::HowTo => Err("the question asks for no guide".into()),
            Check::SameTask => Task::of(question.text()).is_done_by(&Task::of(self.title())),
            _ if Question::new(self.title()).is_ok_and(|title| spelling(&title) == spelling(question)) => Ok(()),
            _ => Err("the thread asks another question".into()),
        }
    }

    /// `shown` is how sure it is that the title says what the question does. The title is all that is checked.
    fn weighed(&self, mut candidate: Candidate, shown: Result<f32, String>, bar: Bar) -> Weighed {
        candidate.confidence = shown.as_ref().ok().copied();
        let outcome = shown.map(|support| {
            let window = Window::reworded(self.document, self.title().to_owned(), self.quote.clone());
            Proposal::quoting(&self.text, Quote::whole(window, self.check, support), support, bar)
        });
        Weighed { candidate, outcome }
    }
}

fn spelling(question: &Question) -> Vec<String> {
    let text = question.text().replace('+', " plus ").replace('#', " sharp ");
    words::split(&text).map(words::fold).filter(|word| !matches!(word.as_str(), "a" | "an" | "the")).collect()
}

/// A line for what is needed, and one for each step.
pub fn steps(guide: &Guide) -> String {
    let needed = [&guide.tools[..], &guide.parts[..]].concat();
    let needed = (!needed.is_empty()).then(|| format!("You need: {}.", needed.join(", ")));
    let steps = guide.steps.iter().filter(|step| !step.lines.is_empty()).zip(1..).map(|(step, number)| {
        let lines =
            step.lines.iter().map(|line| format!("{}{}", if line.warning { "Warning: " } else { "" }, line.text));
        format!("Step {number}. {}", lines.collect::<Vec<_>>().join(" "))
    });
    needed.into_iter().chain(steps).collect::<Vec<_>>().join("\n")
}

fn lines(guide: &Guide) -> String {
    guide.steps.iter().flat_map(|step| &step.lines).map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n")
}

/// An ordinary page is a guide if its title says so. All its text is given, since a warning may stand anywhere.
fn listed_steps(title: &str, passages: &[Passage]) -> Option<String> {
    const MOST_PASSAGES: usize = 60;
    let is_guide = Question::new(title).ok()?.form() == Form::HowTo && passages.len() <= MOST_PASSAGES;
    let texts = passages.iter().filter_map(|passage| match &passage.content {
        Content::Prose(text) | Content::Item(text) => Some(text.as_str()),
        Content::Field(_) | Content::Row(_) => None,
    });
    is_guide.then(|| texts.collect::<Vec<_>>().join("\n"))
}

/// Answers from a guide or thread whose title says the same as the question, word for word. It needs no model.
pub fn in_same_words(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) {
    let offered = documents.iter().filter_map(Advice::of);
    let same = offered.filter(|advice| advice.is_in_same_words(inquiry.question).is_ok());
    let closest = best(same.collect(), MOST_COMPARED, |advice| inquiry.terms.share_of(advice.title()));
    let weigh = |advice: &Advice| {
        advice.weighed(advice.candidate(), Ok(CONFIDENCE_IN_SAME_WORDS), Bar::fixed(CONFIDENCE_IN_SAME_WORDS))
    };
    inquiry.settle(closest.iter().map(weigh).collect(), |_, _| true);
}

//! Guides and threads. They make no statement to entail, so the gate shows instead that the source is about the very
//! thing that was asked, and gives it whole as that source's advice.

mod task;

use std::sync::Arc;

use anyhow::Result;

use self::task::Task;
use super::candidate::Candidate;
use super::checks::{self, reaches};
use super::citation::Check;
use super::inquiry::Inquiry;
use super::lists::{best, borrowed, dot};
use super::proposal::{Bar, Proposal, Quote, Weighed};
use super::window::{Window, blocks};
use crate::config::Caution;
use crate::english::words;
use crate::evidence::{Body, Content, Document, Excerpt, Guide, Passage};
use crate::models::Judge;
use crate::understand::{Form, Question};

/// A title must share this much of the question's words before any model compares the two.
const LEAST_SHARED: f32 = 0.4;
const MOST_COMPARED: usize = 4;
/// The cosine of the two embeddings below which a title is not a lead, and below which it is not entailed.
const LEAST_LIKENESS_OF_A_LEAD: f32 = 0.55;
const LEAST_LIKENESS: f32 = 0.75;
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
    fn of(document: &'a Arc<Document>, form: Form) -> Option<Self> {
        let (check, text, quote) = match &document.body {
            Body::Thread(posts) => {
                let reply = posts.iter().find(|post| post.is_endorsed())?.paragraphs.join("\n");
                (Check::SameQuestion, reply.clone(), reply)
            }
            Body::Dictionary(_) => return None,
            _ if form != Form::HowTo => return None,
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
    let offered = documents.iter().filter_map(|document| Advice::of(document, inquiry.question.form()));
    let same = offered.filter(|advice| advice.is_in_same_words(inquiry.question).is_ok());
    let closest = best(same.collect(), MOST_COMPARED, |advice| inquiry.terms.share_of(advice.title()));
    let weigh = |advice: &Advice| {
        advice.weighed(advice.candidate(), Ok(CONFIDENCE_IN_SAME_WORDS), Bar::fixed(CONFIDENCE_IN_SAME_WORDS))
    };
    inquiry.settle(closest.iter().map(weigh).collect(), |_, _| true);
}

/// Answers from one whose title says the same in other words. Those that come near are leads.
pub fn in_other_words(inquiry: &mut Inquiry<'_>, documents: &[Arc<Document>]) -> Result<()> {
    let question = inquiry.question;
    let shared = |advice: &Advice| inquiry.terms.share(inquiry.terms.met_in(advice.title()));
    let offered = documents.iter().filter_map(|document| Advice::of(document, question.form()));
    let near = best(offered.filter(|advice| shared(advice) >= LEAST_SHARED).collect(), MOST_COMPARED, shared);
    if near.is_empty() || inquiry.out_of_time() {
        return Ok(());
    }
    let texts: Vec<String> = near.iter().map(Advice::title).chain([question.text()]).map(str::to_owned).collect();
    let mut vectors = inquiry.gate.models.embed(&borrowed(&texts))?;
    let asked = vectors.pop().unwrap_or_default();
    let likeness = vectors.iter().map(|title| dot(title, &asked));

    let bar = Bar { usual: least_entailment(inquiry.gate.caution), in_danger: least_entailment(Caution::Strict) };
    let mut weighed = Vec::new();
    for (advice, likeness) in best(near.iter().zip(likeness).collect(), MOST_COMPARED, |(_, likeness)| *likeness) {
        let mut candidate = advice.candidate();
        candidate.scores.insert("likeness", likeness);
        if likeness >= LEAST_LIKENESS_OF_A_LEAD {
            let opening = blocks(advice.document).first().map(|block| block.texts().join(" "));
            inquiry.lead(advice.document, Excerpt::Text(opening.unwrap_or_default()));
        }
        let shown = match may_be_reworded(inquiry, advice).and(reaches("likeness", likeness, LEAST_LIKENESS)) {
            Ok(()) if weighed.is_empty() => Ok(mutual_entailment(inquiry, advice, &mut candidate)?),
            Ok(()) => Err("another title is closer".into()),
            Err(reason) => Err(reason),
        };
        weighed.push(advice.weighed(candidate, shown, bar));
    }
    inquiry.settle(weighed, |_, _| true);
    Ok(())
}

fn may_be_reworded(inquiry: &Inquiry<'_>, advice: &Advice<'_>) -> Result<(), String> {
    let (question, title) = (inquiry.question, advice.title());
    let (asked, offered) = (Task::of(question.text()), Task::of(title));
    let names_a_part =
        advice.check == Check::SameTask && offered.has_action() && !title.to_lowercase().starts_with("how");
    if names_a_part || asked.is_on_a_product() || offered.is_on_a_product() {
        advice.is_in_same_words(question)?;
    }
    if words::is_negated(title) != words::is_negated(question.text()) {
        return Err("only one of the two is negated".into());
    }
    checks::evidence(question, &inquiry.terms, title, inquiry.terms.met_in(title))
}

/// Two questions are the same if each entails the other: one way alone lets in a wider or a narrower one.
fn mutual_entailment(inquiry: &Inquiry<'_>, advice: &Advice<'_>, candidate: &mut Candidate) -> Result<f32> {
    let as_asked = |text: &str| format!("{}?", words::capitalize(text.trim_end_matches(['?', '.'])));
    let (asked, title) = (as_asked(inquiry.question.text()), as_asked(advice.title()));
    let scores = inquiry.gate.models.entail(Judge::Careful, &[(&title, &asked), (&asked, &title)])?;
    candidate.scores.extend([("title_entails", scores[0].entailed), ("question_entails", scores[1].entailed)]);
    Ok(scores[0].entailed.min(scores[1].entailed))
}

fn least_entailment(caution: Caution) -> f32 {
    match caution {
        Caution::Strict => 0.95,
        Caution::Balanced => 0.8,
        Caution::Eager => 0.6,
    }
}

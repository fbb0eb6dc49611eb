//! `rungs wrong`.

use anyhow::Result;
use serde_json::json;

use super::output::{FAINT, print, print_json, safe, styled};
use super::{Context, Exit, SourceFlags};
use crate::gateway::wrong::Mistake;
use crate::sources::memory::GivenAnswer;

pub const EXAMPLES: &str = "\
Examples:
  rungs wrong
  rungs wrong who invented the telephone --right \"It was Antonio Meucci\"
  rungs wrong --list
  rungs wrong --lift ID";

#[derive(clap::Args)]
pub struct Wrong {
    /// The question that was answered wrongly; without one, the last that was answered
    question: Vec<String>,

    /// Mark the answer with this `answer_id`
    #[arg(long, value_name = "ID", conflicts_with = "question")]
    answer: Option<String>,

    /// Store this as the right answer to that question
    #[arg(long, value_name = "TEXT")]
    right: Option<String>,

    /// List the marks
    #[arg(long, conflicts_with_all = ["question", "answer", "right", "lift"])]
    list: bool,

    /// Take a mark back
    #[arg(long, value_name = "ID", conflicts_with_all = ["question", "answer", "right"])]
    lift: Option<String>,

    /// Print what was marked as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    sources: SourceFlags,
}

pub fn run(wrong: Wrong, context: &Context) -> Result<Exit> {
    let (gateway, caller) = (wrong.sources.gateway()?, &context.caller);
    let (mut json, status, text);
    if wrong.list {
        let marks = gateway.marked_answers(caller)?;
        text = if marks.is_empty() {
            "No marks.".to_owned()
        } else {
            marks.iter().map(shown).collect::<Vec<_>>().join("\n")
        };
        (json, status) = (json!(marks), None);
    } else if let Some(id) = &wrong.lift {
        let lifted = gateway.lift_mark(caller, id)?;
        text = format!("This answer may be given again:\n{}", shown(&lifted));
        (json, status) = (json!(lifted), Some("lifted"));
    } else {
        let question = (!wrong.question.is_empty()).then(|| wrong.question.join(" "));
        let marked = gateway.mark_wrong(caller, &Mistake { answer_id: wrong.answer, question, right: wrong.right })?;
        let next = match &marked.right {
            Some(fact) => format!("The right answer is stored as {}.", fact.id),
            None => "If you know the right answer, tell Rungs with: rungs remember TEXT".to_owned(),
        };
        text = format!("Marked as wrong, and not to be given again:\n{}\n{next}", shown(&marked.given));
        (json, status) = (json!(marked), Some("marked"));
    }
    if let Some(status) = status {
        json["status"] = status.into();
    }
    if wrong.json { print_json(&json) } else { print(text) }.map(|()| Exit::Done)
}

fn shown(given: &GivenAnswer) -> String {
    let answer = given.answer.lines().next().unwrap_or_default();
    format!("  {}\n  {} {}", safe(&given.question), safe(answer), styled(FAINT, &given.id))
}

//! "Can dogs eat grapes" asks whether it is safe. The entailment model takes "grapes harm dogs" for a yes, since it
//! shows that they do eat them.

use anyhow::Result;

use super::conditions::conditions;
use crate::english::words::{self, Lexicon};
use crate::gate::asked::Asked;
use crate::gate::patient::Patients;
use crate::gate::proposal::Quote;
use crate::understand::Danger;

static ALLOWING: Lexicon = Lexicon::new("can could may should");
const ENTAILED: f32 = 0.5;

/// Whether agreeing with these words could be taken for leave to do a thing.
fn may_grant(text: &str, danger: Danger) -> bool {
    danger == Danger::Permission || ALLOWING.occurs_in(text)
}

/// Whether the quote may be taken to affirm the statement.
pub fn check_yes(asked: &Asked<'_>, statement: &str, quote: &Quote) -> Result<Result<(), String>> {
    if !may_grant(&asked.text, asked.danger) || words::is_negated(statement) {
        return Ok(Ok(()));
    }
    let said = asked.gate.kinds_of(quote.sentences())?;
    let warns =
        said.iter().any(|kind| if asked.danger.is_present() { kind.is_warning() } else { kind.is_clear_warning() });
    let entails = |premise: &str, hypothesis| {
        Ok::<_, anyhow::Error>(asked.gate.compare(premise, hypothesis)?.entailed >= ENTAILED)
    };
    // "Grapes can kill a dog" is itself a warning, and agreeing with it is safe.
    if !warns && !asked.danger.is_present() || entails(statement, "This can be harmful.")? {
        return Ok(Ok(()));
    }
    let is_safe = !warns
        && said.iter().any(|kind| kind.is_reassurance())
        && super::covers_the_question(asked, &quote.window)
        && entails(&quote.premise(), "This is safe.")?
        && conditions(asked, quote)?.is_empty();
    // What can be done with a breaker or a stove is no matter of leave, unless its source warns.
    let says_it_can = ALLOWING.occurs_in(&quote.premise()) && Patients::of(&asked.text).is_anyone();
    let is_possible =
        !warns && asked.danger != Danger::Permission && (says_it_can || conditions(asked, quote)?.is_empty());
    Ok(if is_safe || is_possible { Ok(()) } else { Err("the source does not say that it is safe".into()) })
}

/// A No to a question of permission needs the source to forbid it in so many words.
pub fn check_no(asked: &Asked<'_>, quote: &Quote) -> Result<Result<(), String>> {
    if asked.danger != Danger::Permission {
        return Ok(Ok(()));
    }
    let statement = asked.question.statement("yes").unwrap_or_default();
    let forbids = words::is_negated(&quote.window.text[quote.focus.clone()])
        && asked.gate.kinds_of(quote.sentences())?.iter().any(|kind| kind.is_warning())
        // To "will it hurt the cat", No is the dangerous reply.
        && asked.gate.compare(&statement, "This can be harmful.")?.entailed < ENTAILED;
    Ok(if forbids { Ok(()) } else { Err("the source does not forbid it in so many words".into()) })
}

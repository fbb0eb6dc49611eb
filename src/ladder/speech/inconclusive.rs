//! What is said where no one answer is proved: the namesakes, the sources that disagree, or a passage that bears on it.

use super::{attribution, for_the_ear, plain, reading, sentence, subject};
use crate::evidence::Source;
use crate::gate::{Answer, Inconclusive};
use crate::understand::Understanding;

pub fn of(found: &Inconclusive, understanding: &Understanding) -> String {
    let needs_date = understanding.danger.is_present();
    match found {
        Inconclusive::Namesakes(answers) => {
            let titles: Vec<String> = sourced(answers).map(|(source, _)| plain(&source.title)).collect();
            let each = sourced(answers).map(|(source, answer)| format!("{}: {}", plain(&source.title), said(answer)));
            format!("{} Do you mean {}?", each.collect::<Vec<_>>().join(" "), titles.join(", or "))
        }
        Inconclusive::Disagreement(answers) => {
            let each = sourced(answers).map(|(source, answer)| {
                let citation = answer.citation();
                let said = reading(citation.document().map(AsRef::as_ref), citation.excerpt());
                match said.strip_prefix("It ").filter(|_| source.is_published()) {
                    Some(said) => format!("The page {} {said}", plain(&source.title)),
                    None => format!("{}: {}", attribution(source, true), sentence(&citation.excerpt().text())),
                }
            });
            format!("My sources disagree. {}", each.collect::<Vec<_>>().join(" "))
        }
        Inconclusive::Related(answer) => {
            let says = |(source, answer): (&Source, &Answer)| {
                let text = answer.text();
                format!(
                    "I can't be sure. {}{}: {}",
                    attribution(source, needs_date),
                    subject(source, text),
                    said(answer)
                )
            };
            sourced(std::slice::from_ref(answer)).map(says).collect()
        }
    }
}

fn said(answer: &Answer) -> String {
    for_the_ear(sentence(answer.text()), answer.citation().document().map(AsRef::as_ref))
}

fn sourced(answers: &[Answer]) -> impl Iterator<Item = (&Source, &Answer)> {
    answers.iter().filter_map(|answer| Some((answer.citation().source()?, answer)))
}

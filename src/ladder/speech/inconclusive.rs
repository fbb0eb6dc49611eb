//! What is said where no one answer is proved: the namesakes, the sources that disagree, a passage that bears on it,
//! a guide that may be the one, or the answer for a name that sounds alike.

use jiff::civil::Date;

use super::{answered, attribution, dated, for_the_ear, plain, reading, sentence, subject};
use crate::evidence::Source;
use crate::gate::{Answer, Check, Inconclusive};
use crate::ladder::Cited;
use crate::understand::{Freshness, Understanding};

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
        Inconclusive::Related(answer) => of_one(answer, |source| {
            let (says, text) = (attribution(source, needs_date), answer.text());
            format!("I can't be sure. {says}{}: {}", subject(source, text), said(answer))
        }),
        Inconclusive::Offer(answer) => of_one(answer, |source| {
            let (site, title) = (dated(source, needs_date), sentence(&source.title));
            match answer.citation().check() {
                Check::SameTask => format!("I have a guide from {site}: {title} Is that the one you want?"),
                _ => format!("Somebody asked on {site}: {title} Is that what you want to know?"),
            }
        }),
        Inconclusive::IfMeant { name, answer } => {
            let cited = Cited::new(answer.citation(), Date::default());
            let needs_date = understanding.freshness != Freshness::Lasting;
            format!("If you mean {}: {}", plain(name), answered(answer.text(), &cited, needs_date))
        }
    }
}

fn of_one(answer: &Answer, say: impl Fn(&Source) -> String) -> String {
    answer.citation().source().map(say).unwrap_or_default()
}

fn said(answer: &Answer) -> String {
    for_the_ear(sentence(answer.text()), answer.citation().document().map(AsRef::as_ref))
}

fn sourced(answers: &[Answer]) -> impl Iterator<Item = (&Source, &Answer)> {
    answers.iter().filter_map(|answer| Some((answer.citation().source()?, answer)))
}

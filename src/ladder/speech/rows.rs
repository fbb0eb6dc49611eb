//! A quoted row of an infobox or a table, as a voice can say it. Labels and values stay the source's own words, and
//! only what joins them is ours.

use super::plain;
use crate::english::verbs;
use crate::english::words::PREPOSITIONS;
use crate::evidence::{Body, Cell, Content, Document};

/// What the source does, such as "gives the capital of Australia as Canberra", if the quote is one of its rows.
pub fn telling(document: &Document, quote: &str) -> Option<String> {
    let Body::Article(passages) = &document.body else { return None };
    let title = plain(&document.source.title);
    passages.iter().find_map(|passage| {
        // A row below a heading may be about that heading, and not about the page's own subject.
        let under =
            || passage.heading.as_ref().map(|heading| format!(", under {},", plain(heading))).unwrap_or_default();
        match &passage.content {
            Content::Field(cell) if is_quoted(std::slice::from_ref(cell), quote) => {
                Some(field(&(title.clone() + &under()), cell))
            }
            Content::Row(cells) if is_quoted(cells, quote) => {
                Some(format!("has a table on the page {title}{} that gives {}", under(), row(cells)))
            }
            _ => None,
        }
    })
}

fn is_quoted(cells: &[Cell], quote: &str) -> bool {
    let words = cells.iter().flat_map(|cell| [&cell.label, &cell.value]).flat_map(|text| text.split_whitespace());
    words.eq(quote.split_whitespace())
}

fn field(subject: &str, cell: &Cell) -> String {
    let (label, value) = (label(cell), plain(&cell.value));
    let (first, last) = (label.split(' ').next().unwrap_or_default(), label.rsplit(' ').next().unwrap_or_default());
    let is_a_verb = verbs::is_participle(first) && (first == last || PREPOSITIONS.has(last));
    match label.as_str() {
        "died" => format!("says that {subject} died {value}"),
        _ if is_a_verb => format!("says that {subject} was {label} {value}"),
        _ if label.is_empty() || PREPOSITIONS.has(last) => {
            format!("says of {}: {label} {value}", subject.trim_end_matches(','))
        }
        _ => format!("gives the {label} of {subject} as {value}"),
    }
}

fn row(cells: &[Cell]) -> String {
    let said = |cell: &Cell| match label(cell) {
        label if label.is_empty() => plain(&cell.value),
        label => format!("the {label} as {}", plain(&cell.value)),
    };
    let said: Vec<String> = cells.iter().filter(|cell| !cell.value.is_empty()).map(said).collect();
    match said.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{}, and {last}", earlier.join(", ")),
        _ => said.concat(),
    }
}

/// As it stands inside a sentence: "Capital" loses its capital, and "GDP" keeps its own.
fn label(cell: &Cell) -> String {
    let label = plain(cell.label.replace("(s)", "").trim_end_matches(':'));
    if label.chars().skip(1).any(char::is_uppercase) { label } else { label.to_lowercase() }
}

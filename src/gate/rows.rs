//! Infobox and table rows as sentences, which is what the models were trained on. The quote stays the row's own words.

use crate::english::verbs;
use crate::evidence::Cell;

/// Wikipedia's common labels that are no noun, or not the word that anybody asks with.
const PHRASES: [(&str, &str); 22] = [
    ("died", "died"),
    ("resting place", "is buried in"),
    ("burial", "is buried in"),
    ("burial place", "is buried in"),
    ("spouse", "was married to"),
    ("spouses", "was married to"),
    ("spouse(s)", "was married to"),
    ("alma mater", "studied at"),
    ("education", "studied at"),
    ("location", "is located in"),
    ("starring", "stars"),
    ("songwriter(s)", "was written by"),
    ("author", "was written by"),
    ("capacity", "holds"),
    ("weight", "weighs"),
    ("cause of death", "died of"),
    ("founder", "was founded by"),
    ("founders", "was founded by"),
    ("architect", "was designed by"),
    ("owner", "is owned by"),
    ("headquarters", "is based in"),
    ("music by", "has music composed by"),
];

pub fn phrase(cell: &Cell) -> Option<&'static str> {
    PHRASES.iter().find(|(label, _)| cell.label.eq_ignore_ascii_case(label)).map(|(_, phrase)| *phrase)
}

pub fn field_sentence(subject: &str, cell: &Cell) -> String {
    let label = cell.label.trim_end_matches(':').replace("(s)", "").to_lowercase();
    let value = cell.value.replace('\n', ", ");
    let value = value.trim_end_matches('.');
    let is_count = label.ends_with('s') || label == "children";
    match (phrase(cell), label.split(' ').next().unwrap_or_default()) {
        (Some(phrase), _) => format!("{subject} {phrase} {value}."),
        (None, "") => format!("{value}."),
        (None, opening) if verbs::is_participle(opening) => format!("{subject} was {label} {value}."),
        _ if is_count && !label.contains(' ') && value.parse::<u16>().is_ok() => {
            format!("{subject} has {value} {label}.")
        }
        _ => format!("The {label} of {subject} is {value}."),
    }
}

pub fn row_sentence(row: &[Cell]) -> String {
    let labelled = |cell: &Cell| match (cell.label.as_str(), cell.value.replace('\n', ", ")) {
        ("", value) => value,
        (label, value) => format!("{label}: {value}"),
    };
    format!("{}.", row.iter().filter(|cell| !cell.value.is_empty()).map(labelled).collect::<Vec<_>>().join("; "))
}

//! Rows of infoboxes and tables as sentences: statements for the models, which were trained on prose, and reports for a
//! voice, in which only the joining words are ours. A cell is a label and a value.

use super::plain::plain;
use super::verbs;
use super::words::PREPOSITIONS;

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

/// A label as it stands inside a sentence: "Capital" loses its capital, and "GDP" keeps its own.
struct Label(String);

impl Label {
    fn new(label: &str) -> Self {
        let label = label.trim_end_matches(':').replace("(s)", "");
        Self(if label.chars().skip(1).any(char::is_uppercase) { label } else { label.to_lowercase() })
    }

    /// "Born", "directed by".
    fn is_passive(&self) -> bool {
        verbs::is_participle(&self.0.split(' ').next().unwrap_or_default().to_lowercase())
    }

    fn ends_in_preposition(&self) -> bool {
        PREPOSITIONS.has(self.0.rsplit(' ').next().unwrap_or_default())
    }
}

/// The words that a question would use for a label, where they differ from it.
pub fn phrase(label: &str) -> Option<&'static str> {
    PHRASES.iter().find(|(listed, _)| label.eq_ignore_ascii_case(listed)).map(|(_, phrase)| *phrase)
}

/// "The capital of Australia is Canberra."
pub fn field_statement(subject: &str, (written, value): (&str, &str)) -> String {
    let (label, value) = (Label::new(written), value.replace('\n', ", "));
    let (name, value) = (label.0.to_lowercase(), value.trim_end_matches('.'));
    let is_count = (name.ends_with('s') || name == "children") && !name.contains(' ') && value.parse::<u16>().is_ok();
    match phrase(written) {
        Some(phrase) => format!("{subject} {phrase} {value}."),
        None if name.is_empty() => format!("{value}."),
        None if label.is_passive() => format!("{subject} was {name} {value}."),
        None if is_count => format!("{subject} has {value} {name}."),
        None => format!("The {name} of {subject} is {value}."),
    }
}

/// What the source does: "gives the capital of Australia as Canberra".
pub fn field_report(subject: &str, (label, value): (&str, &str)) -> String {
    let label = Label::new(&plain(label));
    let (name, value) = (&label.0, plain(value));
    if name == "died" {
        format!("says that {subject} died {value}")
    } else if label.is_passive() && (!name.contains(' ') || label.ends_in_preposition()) {
        format!("says that {subject} was {name} {value}")
    } else if name.is_empty() || label.ends_in_preposition() {
        format!("says of {}: {name} {value}", subject.trim_end_matches(','))
    } else {
        format!("gives the {name} of {subject} as {value}")
    }
}

/// "Food: Turkey; Temperature: 165 °F."
pub fn row_statement<'a>(cells: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let labelled = |(label, value): (&str, &str)| match (label, value.replace('\n', ", ")) {
        ("", value) => value,
        (label, value) => format!("{label}: {value}"),
    };
    format!("{}.", cells.filter(|(_, value)| !value.is_empty()).map(labelled).collect::<Vec<_>>().join("; "))
}

/// What the row gives: "the food as Turkey, and the temperature as 165 °F".
pub fn row_report<'a>(cells: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let said = |(label, value): (&str, &str)| match Label::new(&plain(label)).0 {
        label if label.is_empty() => plain(value),
        label => format!("the {label} as {}", plain(value)),
    };
    let said: Vec<String> = cells.filter(|(_, value)| !value.is_empty()).map(said).collect();
    match said.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{}, and {last}", earlier.join(", ")),
        _ => said.concat(),
    }
}

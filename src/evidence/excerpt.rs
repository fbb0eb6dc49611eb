//! A piece of a document, in the source's own words. A table's row keeps its cells until it is shown or spoken.

use super::body::Cell;

#[derive(Clone, Debug, PartialEq)]
pub enum Excerpt {
    Text(String),
    /// An infobox's row, with the heading above it.
    Field {
        heading: Option<String>,
        cell: Cell,
    },
    /// A table's row, with the heading above it.
    Row {
        heading: Option<String>,
        cells: Vec<Cell>,
    },
}

impl Excerpt {
    /// A line break stands between labels and values.
    pub fn text(&self) -> String {
        let cells = match self {
            Self::Text(text) => return text.clone(),
            Self::Field { cell, .. } => std::slice::from_ref(cell),
            Self::Row { cells, .. } => cells,
        };
        let pieces: Vec<&str> = cells.iter().flat_map(|cell| [cell.label.as_str(), cell.value.as_str()]).collect();
        pieces.join("\n").trim().to_owned()
    }
}

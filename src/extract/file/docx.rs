//! A Word document's paragraphs, lists and tables. It has no pages until Word lays it out.

use std::collections::HashMap;

use roxmltree::Node;

use super::contents::{Draft, Kind, Piece};
use super::marker;
use super::package::{Package, all, attribute, parse, text_of};
use super::unreadable::Unreadable;

/// Word wraps a document that has a password in its older container.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";
/// In words.
const LONGEST_BOLD_HEADING: usize = 10;

pub fn read(bytes: Vec<u8>) -> Result<Draft, Unreadable> {
    if bytes.starts_with(COMPOUND_FILE) {
        return Err(Unreadable::Encrypted);
    }
    let mut package = Package::open(bytes)?;
    let document = package.text("word/document.xml")?;
    let mut optional = |name: &str| if package.has(name) { package.text(name) } else { Ok("<none/>".to_owned()) };
    let (styles, numbering) = (optional("word/styles.xml")?, optional("word/numbering.xml")?);
    let properties = optional("docProps/core.xml")?;
    let (styles, numbering, properties) = (parse(&styles)?, parse(&numbering)?, parse(&properties)?);

    let styles = all(styles.root(), "style").filter_map(|style| Some((attribute(style, "styleId")?, style))).collect();
    let mut reader = Reader { styles, numbering: numbering.root(), counts: HashMap::new(), draft: Draft::default() };
    reader.draft.about.title = text_of(properties.root(), "title");
    reader.draft.about.date = text_of(properties.root(), "modified").and_then(|date| date.get(..10)?.parse().ok());
    let document = parse(&document)?;
    for node in document.descendants().filter(|node| !is_inside(*node, &["tbl", "Fallback"])) {
        match node.tag_name().name() {
            "p" => reader.paragraph(node),
            "tbl" => reader.table(node),
            _ => {}
        }
    }
    Ok(reader.draft)
}

struct Reader<'a, 'x> {
    styles: HashMap<&'a str, Node<'a, 'x>>,
    numbering: Node<'a, 'x>,
    /// How many steps each numbered list has had.
    counts: HashMap<String, u32>,
    draft: Draft,
}

impl Reader<'_, '_> {
    fn paragraph(&mut self, paragraph: Node<'_, '_>) {
        let words = words(paragraph);
        if words.is_empty() {
            return;
        }
        let style_id = value(paragraph, "pStyle").unwrap_or_default();
        let style = self.styles.get(style_id).copied();
        let property = |name| value(paragraph, name).or_else(|| value(style?, name)).map(str::to_owned);
        let name = style.and_then(|style| value(style, "name")).unwrap_or(style_id).to_lowercase();
        let named_level = name.strip_prefix("heading").and_then(|level| level.trim().parse().ok());
        let outline_level = property("outlineLvl").and_then(|level| level.parse::<u8>().ok()).filter(|it| *it < 9);
        let level = (name == "title").then_some(0).or(named_level).or(outline_level.map(|level| level + 1));
        let is_short = words.split(' ').count() <= LONGEST_BOLD_HEADING && !words.ends_with(['.', '!']);

        match (level, property("numId").filter(|list| list != "0")) {
            (Some(level), _) => self.draft.pieces.push(Piece::Heading(level, words)),
            (None, Some(list)) if property("ilvl").is_none_or(|depth| depth == "0") && self.is_numbered(&list) => {
                let count = self.counts.entry(list).or_default();
                *count += 1;
                self.draft.push(None, Kind::Step(*count, words));
            }
            (None, Some(_)) => self.draft.push(None, Kind::Item(words)),
            (None, None) if is_short && is_bold(paragraph) => self.draft.pieces.push(Piece::Heading(10, words)),
            (None, None) => self.draft.push(None, marker::kind_of(&words)),
        }
    }

    fn is_numbered(&self, list: &str) -> bool {
        let instance = all(self.numbering, "num").find(|num| attribute(*num, "numId") == Some(list));
        let id = instance.and_then(|num| value(num, "abstractNumId"));
        let definition = all(self.numbering, "abstractNum").find(|it| attribute(*it, "abstractNumId") == id);
        definition.and_then(|it| value(it, "numFmt")).is_some_and(|format| format.starts_with("decimal"))
    }

    fn table(&mut self, table: Node<'_, '_>) {
        let cell = |cell| all(cell, "p").map(words).collect::<Vec<_>>().join(" ").trim().to_owned();
        let rows: Vec<Vec<String>> = all(table, "tr").map(|row| all(row, "tc").map(cell).collect()).collect();
        if rows.iter().all(|row| row.len() == 1) {
            return all(table, "p").for_each(|paragraph| self.paragraph(paragraph));
        }
        let is_marked = all(table, "tr").next().is_some_and(|row| all(row, "tblHeader").count() > 0 || is_bold(row));
        // Two columns are mostly names and their values.
        let has_header = is_marked || rows[0].len() > 2 && !rows[0].concat().contains(char::is_numeric);
        self.draft.push_table(None, rows, has_header);
    }
}

fn is_inside(node: Node<'_, '_>, names: &[&str]) -> bool {
    node.ancestors().skip(1).any(|above| names.contains(&above.tag_name().name()))
}

fn value<'a>(node: Node<'a, '_>, name: &'static str) -> Option<&'a str> {
    attribute(all(node, name).next()?, "val")
}

fn is_on(run: Node<'_, '_>, property: &'static str) -> bool {
    all(run, property).any(|set| !matches!(attribute(set, "val"), Some("0" | "false")))
}

fn is_bold(node: Node<'_, '_>) -> bool {
    all(node, "r").filter(|run| text_of(*run, "t").is_some()).all(|run| is_on(run, "b"))
}

/// Without what is hidden or struck out, and without text boxes, which have paragraphs of their own.
fn words(paragraph: Node<'_, '_>) -> String {
    let is_own = |run: &Node<'_, '_>| run.ancestors().find(|it| it.tag_name().name() == "p") == Some(paragraph);
    let runs = all(paragraph, "r").filter(is_own).filter(|run| !is_on(*run, "vanish") && !is_on(*run, "strike"));
    let pieces = runs.flat_map(|run| run.children()).map(|piece| match piece.tag_name().name() {
        "t" => piece.text().unwrap_or_default(),
        "tab" | "br" | "cr" => " ",
        "noBreakHyphen" => "-",
        _ => "",
    });
    pieces.collect::<String>().trim().to_owned()
}

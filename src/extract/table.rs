//! Infoboxes as fields, and other tables as rows of labelled cells.

use std::rc::Rc;

use scraper::ElementRef;

use super::text;
use crate::evidence::{Cell, Content, Passage};

const MOST_COLUMNS: usize = 40;
const DEEPEST_INFOBOX: usize = 4;
/// Rows repeat their labels and spanning cells, so a small page could fill the memory. Its rows stop at this many bytes.
const MOST_TABULATED: usize = 16 << 20;
const MOST_ROWS: usize = 20_000;

/// None for a table that only lays out other blocks. `tabulated` counts the bytes of the page's rows.
pub fn read(table: ElementRef<'_>, heading: Option<&str>, tabulated: &mut usize) -> Option<Vec<Passage>> {
    if ["infobox", "infobox_v2", "infobox_v3"].iter().any(|class| text::has_class(table.value(), class)) {
        let mut infobox = Infobox::default();
        infobox.read(table, 0);
        // One in a section, such as "Willie Nelson version", is about that and not about the page's own subject.
        let in_section = |field: Passage| Passage { heading: heading.map(str::to_owned).or(field.heading), ..field };
        return Some(infobox.fields.into_iter().map(in_section).collect());
    }
    let rows = rows(table);
    let has_headers = rows.iter().flat_map(|row| cells(*row)).any(is_header);
    if !has_headers && text::first(table, &["p, ul, ol, table, h2, h3"]).is_some() {
        return None;
    }
    let heading = caption(table).filter(|caption| text::can_repeat(caption)).or(heading.map(str::to_owned));
    let rows = labelled(&grid(&rows, !has_headers && opens_in_bold(&rows)), tabulated).into_iter();
    Some(rows.map(|cells| Passage { heading: heading.clone(), content: Content::Row(cells) }).collect())
}

/// Its own, or that of the figure that it stands in.
fn caption(table: ElementRef<'_>) -> Option<String> {
    let figure = table.parent().and_then(ElementRef::wrap).filter(|parent| parent.value().name() == "figure");
    let mut around = table.child_elements().chain(figure.into_iter().flat_map(|figure| figure.child_elements()));
    around.find(|child| matches!(child.value().name(), "caption" | "figcaption")).map(text::line)
}

/// A blog's editor makes no header cells unless it is asked to, so writers set the first row in bold.
fn opens_in_bold(rows: &[ElementRef<'_>]) -> bool {
    let is_bold = |cell| text::first(cell, &["b, strong"]).map(text::line).unwrap_or_default() == text::line(cell);
    matches!(rows, [first, _, ..] if cells(*first).all(is_bold))
}

fn visible_children<'a>(parent: ElementRef<'a>, names: &'static [&str]) -> impl Iterator<Item = ElementRef<'a>> {
    parent.child_elements().filter(|child| names.contains(&child.value().name()) && !text::is_apparatus(child.value()))
}

fn rows(table: ElementRef<'_>) -> Vec<ElementRef<'_>> {
    visible_children(table, &["thead", "tbody", "tfoot"]).flat_map(|group| visible_children(group, &["tr"])).collect()
}

fn cells(row: ElementRef<'_>) -> impl Iterator<Item = ElementRef<'_>> {
    visible_children(row, &["th", "td"])
}

fn is_header(cell: ElementRef<'_>) -> bool {
    let group = cell.parent().and_then(|row| row.parent()).and_then(ElementRef::wrap);
    cell.value().name() == "th" || group.is_some_and(|group| group.value().name() == "thead")
}

#[derive(Default)]
struct Infobox {
    fields: Vec<Passage>,
    /// The header row above, such as "Population".
    section: Option<String>,
    /// The label of the last row without a bullet, to which rows with bullets belong.
    parent: Option<String>,
    /// The last row was a header, so a lone cell is its value.
    awaits_value: bool,
}

impl Infobox {
    fn read(&mut self, table: ElementRef<'_>, depth: usize) {
        for (number, row) in rows(table).into_iter().enumerate() {
            // Such a row starts a group, so the header above it is not its own.
            if text::has_class(row.value(), "mergedtoprow") {
                (self.section, self.parent) = (None, None);
            }
            match cells(row).collect::<Vec<_>>()[..] {
                [title] if is_header(title) && number == 0 && depth == 0 => {}
                [header] if is_header(header) => {
                    self.section = Some(text::line(header)).filter(|section| text::can_repeat(section));
                    (self.parent, self.awaits_value) = (None, true);
                }
                [cell] => self.read_lone(cell, depth),
                [label, value] if is_header(label) || !is_header(value) => self.read_pair(label, value),
                _ => self.awaits_value = false,
            }
        }
    }

    fn read_lone(&mut self, cell: ElementRef<'_>, depth: usize) {
        let awaited = std::mem::take(&mut self.awaits_value);
        if let Some(inner) = text::first(cell, &["table"]) {
            if depth < DEEPEST_INFOBOX {
                self.read(inner, depth + 1);
            }
        } else if let Some(label) = self.section.take_if(|_| awaited) {
            self.push(None, label, &text::lines(cell));
        } else if let Some((label, value)) = text::line(cell).split_once(": ")
            && text::first(cell, &["b"]).is_some_and(|bold| text::line(bold).trim_end_matches(':') == label)
        {
            self.push(None, label.to_owned(), &[value.to_owned()]);
        } else {
            self.section = None;
        }
    }

    fn read_pair(&mut self, label: ElementRef<'_>, value: ElementRef<'_>) {
        self.awaits_value = false;
        let written = text::line(label);
        let label = written.trim_start_matches(['•', '-', ' ']).trim_end_matches([':', ' ']).to_owned();
        let heading = if written.starts_with(['•', '-']) {
            self.parent.clone().or(self.section.clone())
        } else {
            self.parent = Some(label.clone()).filter(|parent| text::can_repeat(parent));
            self.section.clone()
        };
        self.push(heading, label, &text::lines(value));
    }

    fn push(&mut self, heading: Option<String>, label: String, values: &[String]) {
        if !label.is_empty() && !values.is_empty() {
            self.fields.push(Passage { heading, content: Content::Field(Cell { label, value: values.join("\n") }) });
        }
    }
}

/// A cell, which each place that it spans shares.
struct Spanning {
    text: String,
    is_header: bool,
    last_row: usize,
}

type GridRow = Vec<Option<Rc<Spanning>>>;

fn grid(rows: &[ElementRef<'_>], first_is_header: bool) -> Vec<GridRow> {
    let mut grid: Vec<GridRow> = Vec::new();
    for (number, row) in rows.iter().take(MOST_ROWS).enumerate() {
        let above = grid.last().into_iter().flatten().cloned();
        let mut places: GridRow = above.map(|place| place.filter(|cell| cell.last_row >= number)).collect();
        let mut column = 0;
        for cell in cells(*row) {
            let span = |name| cell.attr(name).and_then(|span| span.trim().parse::<u16>().ok()).unwrap_or(1).max(1);
            let mut text = text::lines(cell).join("\n");
            if span("rowspan") > 1 && !text::can_repeat(&text) {
                text.clear();
            }
            let last_row = number + usize::from(span("rowspan")) - 1;
            let spanning =
                Rc::new(Spanning { text, is_header: is_header(cell) || first_is_header && number == 0, last_row });
            while places.get(column).is_some_and(Option::is_some) {
                column += 1;
            }
            let end = (column + usize::from(span("colspan"))).min(MOST_COLUMNS);
            places.resize(places.len().max(end), None);
            places[column..end].fill(Some(spanning));
            column = end;
        }
        grid.push(places);
    }
    grid
}

/// The data rows, each cell labelled by the header rows above it.
fn labelled(grid: &[GridRow], tabulated: &mut usize) -> Vec<Vec<Cell>> {
    let mut labels: Vec<Vec<&str>> = vec![Vec::new(); MOST_COLUMNS];
    let mut labels_are_used = false;
    let mut rows = Vec::new();
    for places in grid {
        if *tabulated > MOST_TABULATED {
            break;
        }
        let filled = || places.iter().enumerate().filter_map(|(column, place)| Some((column, place.as_ref()?)));
        let mut distinct: Vec<_> = filled().collect();
        distinct.dedup_by(|(_, a), (_, b)| Rc::ptr_eq(a, b));
        let is_banner = distinct.len() == 1 && places.len() > 1;
        if filled().all(|(_, cell)| cell.is_header || cell.text.is_empty()) {
            if is_banner || filled().all(|(_, cell)| cell.text.is_empty()) {
                continue;
            }
            if std::mem::take(&mut labels_are_used) {
                labels.fill(Vec::new());
            }
            for (column, cell) in filled().filter(|(_, cell)| text::can_repeat(&cell.text)) {
                if labels[column].len() < 3 && labels[column].last() != Some(&cell.text.as_str()) {
                    labels[column].push(&cell.text);
                }
            }
            continue;
        }
        labels_are_used = true;
        let label = |column: usize| if is_banner { String::new() } else { labels[column].join(" ").replace('\n', " ") };
        let worded = distinct.iter().filter(|(_, cell)| !cell.text.is_empty());
        let row: Vec<_> =
            worded.map(|(column, cell)| Cell { label: label(*column), value: cell.text.clone() }).collect();
        *tabulated += row.iter().map(|cell| size_of::<Cell>() + cell.label.len() + cell.value.len()).sum::<usize>();
        rows.push(row);
    }
    rows
}

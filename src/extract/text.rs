//! The words that a reader sees in a piece of a page.

use ego_tree::NodeRef;
use scraper::node::Element;
use scraper::{ElementRef, Node, Selector};

use super::comments;

/// Elements nested deeper than this are not read, so no page can exhaust the stack.
pub const DEEPEST: usize = 120;

/// Stands for words that cannot be given as text, so that a quote shows its gap.
pub const GAP: &str = " … ";

/// Whether a heading, a label or a cell that spans rows has words, and few enough to copy into every row under it.
pub fn can_repeat(text: &str) -> bool {
    (1..=500).contains(&text.len())
}

/// The visible text on one line.
pub fn line(element: ElementRef<'_>) -> String {
    lines(element).join(" ")
}

/// The visible text, with a line for each block or line break in it.
pub fn lines(element: ElementRef<'_>) -> Vec<String> {
    let mut text = Text::default();
    for child in element.children() {
        text.add(child, 0);
    }
    text.take_lines()
}

/// The first line of each match, which is an item's own words. A price, a note or a count of votes may follow.
pub fn items(root: ElementRef<'_>, css: &'static str) -> Vec<String> {
    select(root, css).into_iter().filter_map(|item| lines(item).into_iter().next()).collect()
}

/// The elements under `root` that match a CSS selector.
pub fn select<'a>(root: ElementRef<'a>, css: &'static str) -> Vec<ElementRef<'a>> {
    let selector = Selector::parse(css).expect("selectors are written in the source");
    root.select(&selector).collect()
}

/// The first match of the first selector that has one.
pub fn first<'a>(root: ElementRef<'a>, selectors: &[&'static str]) -> Option<ElementRef<'a>> {
    selectors.iter().find_map(|css| select(root, css).into_iter().next())
}

pub fn has_class(element: &Element, wanted: &str) -> bool {
    classes(element).any(|class| class == wanted)
}

/// `Element::classes` would intern and sort them first, which takes longer than all else that is done with them.
fn classes(element: &Element) -> impl Iterator<Item = &str> {
    attribute(element, "class").unwrap_or_default().split_ascii_whitespace()
}

fn attribute<'a>(element: &'a Element, wanted: &str) -> Option<&'a str> {
    element.attrs().find_map(|(name, value)| (name == wanted).then_some(value))
}

/// Whether an element is hidden, or is navigation, a reference mark or other apparatus around the text.
pub fn is_apparatus(element: &Element) -> bool {
    const TAGS: [&str; 16] = [
        "script",
        "style",
        "noscript",
        "template",
        "nav",
        "footer",
        "aside",
        "figcaption",
        "button",
        "select",
        "textarea",
        "svg",
        "audio",
        "video",
        "iframe",
        "object",
    ];
    const CLASSES: [&str; 43] = [
        "_attribution",
        "ambox",
        "bandeau-portail",
        "bandeau-section",
        // A textbook's exercises state what is false, for the reader to pick out.
        "box-exercise",
        "box-query",
        "catlinks",
        "dablink",
        "fancy_toc",
        "gallery",
        "geo-default",
        "geo-inline",
        "geo-multi-punct",
        "geo-nondefault",
        "hatnote",
        "infobox-caption",
        "infobox-image",
        "metadata",
        "mw-cite-backlink",
        "mw-editsection",
        "mw-empty-elt",
        "mw-ref",
        "mw-references-wrap",
        "navbar",
        "navbox",
        "noprint",
        "pcs-edit-section-link-container",
        "pcs-collapse-table-collapsed-container",
        "pcs-collapse-table-collapsed-bottom",
        "pcs-ref",
        "post-signature",
        "refbegin",
        "reference",
        "references",
        "reflist",
        "shortdescription",
        "side-box",
        "sidebar",
        "sortkey",
        "thumb",
        "toc",
        "vertical-navbox",
        "zim-footer",
    ];
    TAGS.contains(&element.name())
        || comments::are_in(element)
        || element.attrs().any(|(name, value)| match name {
            "class" => value.split_ascii_whitespace().any(|class| CLASSES.contains(&class)),
            "id" => matches!(value, "toc" | "footer" | "coordinates" | "author-container"),
            "role" => matches!(value, "navigation" | "note" | "banner" | "contentinfo"),
            "hidden" => value != "until-found",
            // The reader's script opens a collapsed table; its content is the article's all the same.
            "style" => display(value) == Some("none") && !has_class(element, "pcs-collapse-table-content"),
            _ => false,
        })
}

fn display(style: &str) -> Option<&str> {
    let declarations = style.split(';').filter_map(|declaration| declaration.split_once(':'));
    declarations.filter(|(property, _)| property.trim() == "display").map(|(_, value)| value.trim()).next_back()
}

pub fn is_block(element: &Element) -> bool {
    const TAGS: [&str; 33] = [
        "address",
        "article",
        "blockquote",
        "body",
        "caption",
        "center",
        "dd",
        "details",
        "div",
        "dl",
        "dt",
        "figure",
        "form",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hr",
        "li",
        "main",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "tbody",
        "td",
        "tr",
        "ul",
    ];
    let is_set_inline = || attribute(element, "style").and_then(display).is_some_and(|how| how.starts_with("inline"));
    (TAGS.contains(&element.name()) || element.name() == "th") && !is_set_inline()
}

/// The raised and the lowered part of a formula that sets one over the other, as MediaWiki's two templates do.
fn stacked(span: ElementRef<'_>) -> Option<(ElementRef<'_>, ElementRef<'_>)> {
    if span.value().name() != "span" {
        return None;
    }
    let is_a = |element: ElementRef<'_>, name| element.value().name() == name;
    let mut parts = span.child_elements();
    let parts = match [parts.next()?, parts.next()?] {
        [raised, lowered] if has_class(span.value(), "template-chem2-su") => Some((raised, lowered)),
        [raised, between] if is_a(raised, "sup") && is_a(between, "br") => {
            parts.next().filter(|&lowered| is_a(lowered, "sub") && parts.next().is_none()).map(|it| (raised, it))
        }
        _ => None,
    };
    parts.filter(|_| span.children().filter_map(|child| child.value().as_text()).all(|text| text.trim().is_empty()))
}

/// Text being gathered. A line feed in it is a real break; the markup's own have become spaces.
#[derive(Default)]
pub struct Text(String);

impl Text {
    pub fn add(&mut self, node: NodeRef<'_, Node>, depth: usize) {
        match node.value() {
            Node::Text(text) => self.add_words(text),
            Node::Element(element) if depth < DEEPEST && !is_apparatus(element) => {
                self.add_element(node, element, depth)
            }
            _ => {}
        }
    }

    fn add_element(&mut self, node: NodeRef<'_, Node>, element: &Element, depth: usize) {
        if let Some((raised, lowered)) = ElementRef::wrap(node).and_then(stacked) {
            return self.add_stack(element, raised, lowered, depth);
        }
        match element.name() {
            "br" => return self.0.push('\n'),
            "math" | "del" | "s" | "strike" => return self.0.push_str(GAP),
            "span" if has_class(element, "mwe-math-element") => return self.0.push_str(GAP),
            _ => {}
        }
        let is_block = is_block(element);
        if is_block {
            self.0.push('\n');
        }
        let start = self.0.len();
        for child in node.children() {
            self.add(child, depth + 1);
        }
        if is_block {
            self.0.push('\n');
        } else if element.name() == "sup" {
            self.raise_from(start);
        }
    }

    /// A count comes before its charge, as in "SO4²⁻". Before a symbol they are its mass and number, as in "¹⁴₆C".
    fn add_stack(&mut self, stack: &Element, raised: ElementRef<'_>, lowered: ElementRef<'_>, depth: usize) {
        let [raised, lowered] = [raised, lowered].map(|part| {
            let mut text = Self::default();
            part.children().for_each(|child| text.add(child, depth + 1));
            text.0
        });
        let is_before_symbol = attribute(stack, "style").is_some_and(|style| style.contains("right"));
        if !is_before_symbol {
            self.0.push_str(&lowered);
        }
        let start = self.0.len();
        self.0.push_str(&raised);
        self.raise_from(start);
        if is_before_symbol {
            self.0.extend(lowered.chars().map(subscript));
        }
    }

    fn add_words(&mut self, words: &str) {
        // Most text needs no change, and copying it whole is several times faster than by the character.
        let is_plain = |letter: char| !letter.is_control() && !is_invisible(letter);
        for piece in words.split_inclusive(|letter| !is_plain(letter)) {
            self.0.push_str(piece.trim_end_matches(|letter| !is_plain(letter)));
            if piece.ends_with(|letter: char| letter.is_control()) {
                self.0.push(' ');
            }
        }
    }

    /// Keeps an exponent apart from its base, lest ten to the sixth read as 106. A mark such as "[3]" is dropped.
    fn raise_from(&mut self, start: usize) {
        let raised = self.0.split_off(start);
        if raised.starts_with('[') && raised.ends_with(']') {
            return;
        }
        let exponent: Option<String> = raised.chars().map(superscript).collect();
        self.0.push_str(&exponent.unwrap_or(raised));
    }

    /// The lines so far, with white space folded. Those without a letter or digit are left out.
    pub fn take_lines(&mut self) -> Vec<String> {
        let worded = self.0.split('\n').filter(|line| line.contains(char::is_alphanumeric));
        let lines = worded.map(fold_spaces).collect();
        self.0.clear();
        lines
    }
}

fn fold_spaces(line: &str) -> String {
    let mut folded = String::with_capacity(line.len());
    for word in line.split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
        folded.push_str(word);
    }
    folded
}

/// Soft hyphens, zero-width spaces and marks of direction.
fn is_invisible(letter: char) -> bool {
    matches!(
        letter,
        '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{FEFF}'
    )
}

fn superscript(letter: char) -> Option<char> {
    match letter {
        '-' | '−' => Some('⁻'),
        '+' => Some('⁺'),
        _ => "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(letter.to_digit(10)? as usize),
    }
}

fn subscript(letter: char) -> char {
    letter.to_digit(10).and_then(|digit| char::from_u32('₀' as u32 + digit)).unwrap_or(letter)
}

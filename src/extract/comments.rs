//! Readers' comments, which are not the page's word.

use std::sync::LazyLock;

use regex::Regex;
use scraper::node::Element;
use scraper::{ElementRef, Html};

use crate::english::words::any_case;

/// Whether the markup says that an element holds comments or reviews.
pub fn are_in(element: &Element) -> bool {
    let is_whole_page = matches!(element.name(), "html" | "body" | "main");
    !is_whole_page
        && element.attrs().any(|(name, value)| match name {
            "class" | "id" => element.name() != "span" && value.split_ascii_whitespace().any(names_comments),
            "itemtype" => ["/Comment", "/UserComments", "/Review"].iter().any(|kind| value.ends_with(kind)),
            "itemprop" => matches!(value, "comment" | "review"),
            _ => false,
        })
}

/// "Comment-body", "userComments", "disqus_thread" and wikiHow's "qa_answered_questions_container" do;
/// "commentary" and an article's "comments-open" do not.
fn names_comments(name: &str) -> bool {
    static NAMES: LazyLock<Regex> =
        LazyLock::new(|| any_case(r"comment(?:s|list|[^a-z]|$)|^disqus|^respond$|^qa_answered"));
    static STATES: LazyLock<Regex> =
        LazyLock::new(|| any_case(r"^(?:has|no|with|tag|category)[-_]|[-_](?:open|closed|enabled|disabled)$"));
    let may = name.contains("omment") || name.starts_with("disqus") || name.starts_with("qa_") || name == "respond";
    may && NAMES.is_match(name) && !STATES.is_match(name)
}

/// Whether comments follow this heading, where the markup does not say.
pub fn follow(heading: &str) -> bool {
    static HEADING: LazyLock<Regex> = LazyLock::new(|| {
        any_case(concat!(
            r"^(?:[0-9]+|one) (?:comment|response|repl|thought|review)|^leave a (?:comment|reply)",
            r"|^(?:(?:reader|user|customer|visitor)s?'? (?:comments|reviews)|comments)[ (:0-9)]*$",
        ))
    });
    HEADING.is_match(heading)
}

/// The page without its comments, for a reader that would not know them.
pub fn removed(mut page: Html) -> String {
    let elements = page.tree.nodes().filter_map(ElementRef::wrap);
    let comments: Vec<_> = elements.filter(|element| are_in(element.value())).map(|element| element.id()).collect();
    for id in comments {
        if let Some(mut node) = page.tree.get_mut(id) {
            node.detach();
        }
    }
    page.html()
}

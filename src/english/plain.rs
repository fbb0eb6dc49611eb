//! Takes out of a text whatever a voice would stumble over or read aloud as symbols.

use std::sync::LazyLock;

use regex::Regex;

use crate::english::words;

/// Each pattern with what takes its place, applied in order.
const REWRITES: [(&str, &str); 22] = [
    (r"!?\[([^\]]*)\]\([^)\s]*\)", "$1"),
    (r"</?[A-Za-z!][^<>]*>", " "),
    (r"(?i)\b(?:https?://|www\.)\S*[^\s.,;:!?)]", "a link"),
    // The page numbers that follow a footnote's mark.
    (r#"([a-z)][.,]"?)(?:\[\d+\])*:\d+(?:–\d+)?(\s|$)"#, "$1$2"),
    // Footnote marks, and pronunciation guides between slashes or brackets.
    (r"(?i)\[(?:\d+|[a-z]|(?:note|nb) \d+|[a-z ]+ needed|edit)\]", ""),
    (r"(?i)(?:\b(?:[a-z]+ )?(?:pronunciation|pronounced|ipa|uk|us):? *)?[/\[][^/\[\]]*[ɐ-˿][^/\[\]]*[/\]]", ""),
    (r"(?i)\(\s*listen\s*\)|ⓘ", ""),
    (r"\(\s*(?:[a-zə]+-)*[A-Z]{2,}(?:-[A-Za-zə]+)*-[a-zə]+(?:-[a-zə]+)*\s*([;)])", "($1"),
    (r"(\d) ?\* ?(\d)", "$1 times $2"),
    (r"(?m)^\s*(?:#+|[>*•-])\s+", ""),
    (r"(^|[\s(])~ ?(\d)", "${1}about $2"),
    (r"\b_+|_+\b|[*`~\[\]{}]", ""),
    // What is left of brackets once their guides are gone, here or by whoever made the page.
    (r"(?i)([(;])\s*(?:[a-z]+ ){0,2}[a-z]+:\s*([;)])", "$1$2"),
    (r"\((?:\s*(?:or\s*)?[;,])+\s*", "("),
    (r"\s*\(\s*(?:or\s*)?\)", ""),
    (r"[;,](?:\s*[;,])*\s*(\))|(;)(?:\s*;)+", "$1$2"),
    // The way through a menu.
    (r"([A-Za-z)]) ?[>›→] ?([A-Z])", "$1, $2"),
    (r"<", " less than "),
    (r">", " more than "),
    (r"[|\p{Cc}\u{202a}-\u{202e}\u{2066}-\u{2069}&&[^\n]]", " "),
    (r"([^\s.,;:!?])\s*\n\s*|([^\s.,;:!?])\s*…\s*", "$1$2, "),
    (r"\s*…|\s+([,.;:!?](?:\s|$))", "$1"),
];

pub fn plain(text: &str) -> String {
    static COMPILED: LazyLock<[(Regex, &str); REWRITES.len()]> =
        LazyLock::new(|| REWRITES.map(|(pattern, with)| (words::pattern(pattern), with)));
    let is_ordinary = |c: char| c.is_ascii_alphanumeric() || " .,'\"".contains(c);
    let mut text = text.trim().to_owned();
    // Most answers need nothing, and then the patterns need not be compiled.
    if !text.chars().all(is_ordinary) || text.contains("www.") {
        for (pattern, with) in &*COMPILED {
            text = pattern.replace_all(&text, *with).into_owned();
        }
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ").trim_end_matches(',').to_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_links_and_pronunciation_guides_are_not_spoken() {
        for (written, spoken) in [
            ("Use **cold** water, _not_ `ice`.[3]", "Use cold water, not ice."),
            ("See [the guide](http://a.example/x) or https://b.example/y?z=1.", "See the guide or a link."),
            ("A <b>fuse</b> melts<script>", "A fuse melts"),
            ("Canberra (/ˈkænbərə/ ⓘ KAN-bər-ə) is a city.", "Canberra is a city."),
            ("Lyon (French pronunciation: [ljɔ̃]; founded 43 BC) is a city.", "Lyon (founded 43 BC) is a city."),
            ("Lind (; ]; 4 June 1911) was a chemist.", "Lind (4 June 1911) was a chemist."),
            ("Lind (; Swedish: ; 4 June 1911; ) was a chemist (German: ).", "Lind (4 June 1911) was a chemist."),
            ("It was never found.[4]:33–37 It may be lost.", "It was never found. It may be lost."),
            ("It weighs ~5 kg.", "It weighs about 5 kg."),
            ("# Tools\n- a spanner\n- a rag", "Tools, a spanner, a rag"),
            ("Born … 1930\u{1b}", "Born, 1930"),
        ] {
            assert_eq!(super::plain(written), spoken);
        }
    }

    #[test]
    fn amounts_keep_their_meaning() {
        for text in ["Give 10 mg/kg/day, or .5 ml.", "It takes 10W-30 (or 5W-30) at -5 °C.", "It is maple_7-river."] {
            assert_eq!(super::plain(text), text);
        }
        assert_eq!(super::plain("Keep it <5 °C"), "Keep it less than 5 °C");
    }
}

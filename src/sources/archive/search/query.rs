//! A question as words to look up, and how well a title matches them.

use std::collections::HashSet;
use std::ops::Range;

use crate::english::words::is_stop_word;
use crate::sources::Request;
use crate::sources::archive::index::{Analyzer, words};

/// Words past this many are not searched for. Spoken questions have under ten.
const MOST_WORDS: usize = 32;
/// What a word counts for when it is not the question's own.
const SUGGESTED: f64 = 0.4;

pub struct Query {
    pub words: Vec<Word>,
    /// The question itself.
    pub text: String,
}

pub struct Word {
    pub text: String,
    /// False for another spelling, or a word that was only suggested. A page loses nothing by lacking it.
    pub is_asked: bool,
    /// Its share of the question, by rarity. The asked words' shares add up to 1.
    pub weight: f64,
}

impl Query {
    pub fn new(request: &Request<'_>) -> Self {
        let terms = request.question.terms();
        let mut asked: Vec<String> = terms.iter().flat_map(|term| words(term)).collect();
        if asked.is_empty() {
            // As in "who are The Who".
            asked = words(request.question.text());
        }
        // "E-24" is indexed as two words, and "E24" as one.
        let hyphenated = request.question.text().split_whitespace().filter(|word| word.contains('-'));
        let joined = hyphenated.flat_map(|word| words(&word.replace('-', "")));
        let suggested = request.extra_terms.iter().flat_map(|term| words(term)).filter(|word| !is_stop_word(word));

        let asked = asked.into_iter().map(|text| (text, true));
        let mut all: Vec<_> = asked.chain(joined.chain(suggested).map(|text| (text, false))).collect();
        let mut seen = HashSet::new();
        all.retain(|(text, _)| seen.insert(text.clone()));
        let words = all.into_iter().take(MOST_WORDS).map(|(text, is_asked)| Word { text, is_asked, weight: 0.0 });
        Self { words: words.collect(), text: request.question.text().to_owned() }
    }

    pub fn weigh(&mut self, rarities: &[f64]) {
        let asked = self.words.iter().zip(rarities).filter(|(word, _)| word.is_asked);
        let total: f64 = asked.map(|(_, rarity)| rarity).sum();
        for (word, rarity) in self.words.iter_mut().zip(rarities) {
            word.weight = rarity / total.max(f64::EPSILON) * if word.is_asked { 1.0 } else { SUGGESTED };
        }
    }
}

/// The query in one archive's stems.
pub struct TitleMatcher<'a> {
    analyzer: &'a Analyzer,
    /// Every word of the question in order, stop words too.
    sentence: Vec<String>,
    weights: Vec<(String, f64)>,
}

#[derive(Clone, Debug, Default)]
pub struct TitleMatch {
    /// The share of the question that the title holds.
    pub recall: f64,
    /// The share of the title's words that the question holds.
    pub precision: f64,
    /// Where the question says the whole title, apart from a qualifier such as "(film)".
    pub named: Option<Range<usize>>,
    /// The share of the question in the longest run of words that it has in common with the title.
    pub phrase: f64,
}

impl<'a> TitleMatcher<'a> {
    pub fn new(query: &Query, analyzer: &'a Analyzer) -> Self {
        let mut weights: Vec<(String, f64)> = Vec::new();
        for word in &query.words {
            let stem = analyzer.stem(&word.text);
            match weights.iter_mut().find(|(known, _)| *known == stem) {
                Some((_, weight)) => *weight += word.weight,
                None => weights.push((stem, word.weight)),
            }
        }
        Self { analyzer, sentence: words(&query.text).iter().map(|word| analyzer.stem(word)).collect(), weights }
    }

    /// A quick test that spares most titles the stemming. A word starts with its stem, but for "y" into "i".
    pub fn may_match(&self, title: &str) -> bool {
        let title = words(title).join(" ");
        self.weights.iter().any(|(stem, _)| title.contains(stem.strip_suffix('i').unwrap_or(stem)))
    }

    pub fn compare(&self, title: &str) -> TitleMatch {
        let (name, qualifier) = match title.strip_suffix(')').and_then(|title| title.rsplit_once(" (")) {
            Some((name, qualifier)) => (words(name), words(qualifier)),
            None => (words(title), Vec::new()),
        };
        let stems: Vec<String> = name.iter().chain(&qualifier).map(|word| self.analyzer.stem(word)).collect();
        let recall = self.weight_of(&stems);
        if recall == 0.0 {
            return TitleMatch::default();
        }
        let name_stems = &stems[..name.len()];
        let telling = || name.iter().zip(name_stems).filter(|(word, _)| !is_stop_word(word));
        let shared = telling().filter(|(_, stem)| self.sentence.contains(stem)).count();
        let run = self.longest_run(name_stems);
        let phrase = self.weight_of(&self.sentence[run.clone()]);
        TitleMatch {
            recall,
            precision: shared as f64 / telling().count().max(1) as f64,
            named: (run.len() == name.len() && phrase > 0.0).then_some(run),
            phrase,
        }
    }

    fn weight_of(&self, stems: &[String]) -> f64 {
        self.weights.iter().filter(|(stem, _)| stems.contains(stem)).map(|(_, weight)| weight).sum()
    }

    fn longest_run(&self, title: &[String]) -> Range<usize> {
        let mut longest = 0..0;
        for start in 0..self.sentence.len() {
            for from in 0..title.len() {
                let len = self.sentence[start..].iter().zip(&title[from..]).take_while(|(a, b)| a == b).count();
                if len > longest.len() {
                    longest = start..start + len;
                }
            }
        }
        longest
    }
}

//! How likely a page is to be the one that was asked about, from its index entries and its title alone.
//!
//! Every signal is a share of the question, with words weighted over the whole library, so scores from different
//! archives can be compared.

use super::query::TitleMatch;

/// A page that holds less of the question than this is not read, unless the question names it.
pub const LEAST_COVERAGE: f64 = 0.3;

/// No one ranking suits both a long article and a stub, so each of two proposes pages.
#[derive(Clone, Copy, Debug)]
pub enum Ranking {
    /// For a long page that holds the answer among much else.
    Broad,
    /// For a page that is about little but the question.
    Focused,
}

/// What a page's text holds of the question.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextMatch {
    /// The share of the question that it holds at all.
    pub coverage: f64,
    /// BM25 as Xapian sets it.
    plain: f64,
    /// BM25 with full length normalisation and slow saturation: how thickly the words lie.
    dense: f64,
}

impl TextMatch {
    /// For a page that was found by its title. Its text surely holds the title's words, and often.
    pub fn implied_by(title: &TitleMatch) -> Self {
        Self { coverage: title.recall, plain: 0.85 * title.recall, dense: 0.8 * title.recall }
    }

    pub fn add(&mut self, weight: f64, count: u32, relative_length: f64) {
        if count > 0 {
            let count = f64::from(count);
            self.coverage += weight;
            self.plain += weight * count / (count + 0.5 + 0.5 * relative_length.max(0.5));
            self.dense += weight * count / (count + 4.0 * relative_length.max(0.03));
        }
    }
}

impl Ranking {
    pub const ALL: [Self; 2] = [Self::Broad, Self::Focused];

    /// What one word adds to a page's score, for each unit of its weight.
    pub fn share(self, count: u32, relative_length: f64) -> f64 {
        let mut text = TextMatch::default();
        text.add(1.0, count, relative_length);
        self.score_text(text)
    }

    pub fn score(self, text: TextMatch, title: &TitleMatch) -> f64 {
        let named = if title.named.is_some() { title.phrase } else { 0.0 };
        self.score_text(text)
            + match self {
                Self::Broad => 0.2 * title.recall + 0.25 * title.precision + 0.15 * title.phrase + 0.05 * named,
                Self::Focused => 0.25 * title.recall + 0.15 * title.precision,
            }
    }

    fn score_text(self, text: TextMatch) -> f64 {
        match self {
            Self::Broad => 0.35 * text.coverage + 0.65 * text.plain,
            Self::Focused => 0.1 * text.coverage + 0.9 * text.dense,
        }
    }
}

/// Both rankings as one, for the order in which pages are returned.
pub fn fused(text: TextMatch, title: &TitleMatch) -> f64 {
    0.2 * Ranking::Broad.score(text, title) + 0.8 * Ranking::Focused.score(text, title)
}

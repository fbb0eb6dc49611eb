//! The best documents for an OR of terms, by MaxScore.
//!
//! Once the best documents so far outscore all that the commonest terms could give together, those terms' lists stop
//! proposing documents. They are only consulted, by skipping, about documents that rarer terms propose.

use anyhow::Result;

use super::{Index, Postings};
use crate::clock::Deadline;

const DOCUMENTS_BETWEEN_CLOCK_READS: u32 = 256;

#[derive(Clone)]
pub struct Term<'a> {
    pub postings: Postings<'a>,
    pub weight: f64,
}

pub struct Hit {
    pub document: u32,
    pub score: f64,
    /// How often the document holds each term, in the order that they were given.
    pub counts: Vec<u32>,
    /// Its length over the average length.
    pub relative_length: f64,
}

/// BM25's weight for a term that `holding` of `documents` documents hold, as Xapian reckons it.
pub fn rarity(holding: u64, documents: u64) -> f64 {
    let odds = (documents.saturating_sub(holding) as f64 + 0.5) / (holding as f64 + 0.5);
    if odds < 2.0 { odds / 2.0 + 1.0 } else { odds }.ln()
}

struct List<'a> {
    postings: Postings<'a>,
    weight: f64,
    given_at: usize,
    /// The most that this list can add to a score.
    most: f64,
    /// The most that it and all weaker lists can add.
    most_with_weaker: f64,
}

impl Index {
    /// The `limit` best documents, best first; at the deadline, the best of those seen so far.
    ///
    /// A term adds its weight times `share(count, relative length)`. The share must never fall as the count rises,
    /// nor rise with the length.
    pub fn best(
        &self,
        terms: Vec<Term<'_>>,
        share: impl Fn(u32, f64) -> f64,
        limit: usize,
        deadline: Deadline,
    ) -> Result<Vec<Hit>> {
        if terms.is_empty() || limit == 0 {
            return Ok(Vec::new());
        }
        let shortest = f64::from(self.shortest) / self.average_length;
        let best_share = BestShare::new(|count| share(count, shortest));
        let mut lists = weakest_first(terms, |count| best_share.of(count));
        let mut lengths = Postings::of_lengths(&self.postlist)?;
        let mut best: Vec<Hit> = Vec::new();
        let mut to_beat = 0.0;
        let mut proposing_from = 0;
        let mut document = 0;

        'documents: for seen in 1_u32.. {
            if seen.is_multiple_of(DOCUMENTS_BETWEEN_CLOCK_READS) && deadline.passed() {
                break;
            }
            let (consulted, proposing) = lists.split_at_mut(proposing_from);
            let mut hope = 0.0;
            let after = document + 1;
            document = Postings::END;
            for list in proposing {
                list.postings.skip_to(after)?;
                if list.postings.document() < document {
                    (document, hope) = (list.postings.document(), 0.0);
                }
                if list.postings.document() == document {
                    hope += list.weight * best_share.of(list.postings.count());
                }
            }
            if document == Postings::END {
                break;
            }
            for list in consulted.iter_mut().rev() {
                if hope + list.most_with_weaker <= to_beat {
                    continue 'documents;
                }
                list.postings.skip_to(document)?;
                if list.postings.document() == document {
                    hope += list.weight * best_share.of(list.postings.count());
                }
            }
            // The length is looked up last, because its list is the longest of all.
            if hope <= to_beat {
                continue;
            }
            lengths.skip_to(document)?;
            let relative_length = f64::from(lengths.count()) / self.average_length;
            let holding = || lists.iter().filter(|list| list.postings.document() == document);
            let score: f64 = holding().map(|list| list.weight * share(list.postings.count(), relative_length)).sum();
            if score <= to_beat {
                continue;
            }

            let mut counts = vec![0; lists.len()];
            for list in holding() {
                counts[list.given_at] = list.postings.count();
            }
            let place = best.partition_point(|hit| hit.score >= score);
            best.insert(place, Hit { document, score, counts, relative_length });
            best.truncate(limit);
            if let Some(last) = best.get(limit - 1) {
                to_beat = last.score;
                proposing_from = lists.partition_point(|list| list.most_with_weaker <= to_beat);
            }
        }
        Ok(best)
    }
}

fn weakest_first<'a>(terms: Vec<Term<'a>>, best_share: impl Fn(u32) -> f64) -> Vec<List<'a>> {
    let mut lists: Vec<List<'a>> = Vec::new();
    for (given_at, Term { postings, weight }) in terms.into_iter().enumerate() {
        let most = weight * best_share(postings.highest_count());
        lists.push(List { postings, weight, given_at, most, most_with_weaker: 0.0 });
    }
    lists.sort_by(|a, b| a.most.total_cmp(&b.most));
    let mut sum = 0.0;
    for list in &mut lists {
        sum += list.most;
        list.most_with_weaker = sum;
    }
    lists
}

/// A count's share in the shortest document, tabulated for the small counts that nearly all postings have.
struct BestShare<F> {
    small: [f64; 32],
    reckon: F,
}

impl<F: Fn(u32) -> f64> BestShare<F> {
    fn new(reckon: F) -> Self {
        Self { small: std::array::from_fn(|count| reckon(count as u32)), reckon }
    }

    fn of(&self, count: u32) -> f64 {
        self.small.get(count as usize).copied().unwrap_or_else(|| (self.reckon)(count))
    }
}

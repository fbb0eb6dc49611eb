//! One question put to many archives: weigh its words, gather candidates, choose a few, and only then read pages.

mod candidates;
mod choice;
mod misheard;
mod names;
mod own;
mod pages;
mod query;
mod score;
mod spelling;

use std::sync::Arc;

use self::candidates::Lookup;
pub use self::misheard::sound_alikes;
use self::pages::Offer;
use self::query::Query;
use super::about::Layout;
use super::index::rarity;
use super::inventory::partly_indexed;
use super::reader::Archive;
use crate::evidence::Document;
use crate::sources::Request;

/// A navigation box puts a name on every page of a topic, and it must still count for the page of that name.
const LEAST_RARITY: f64 = 1.0;

#[derive(Default)]
pub struct Found {
    /// Best first.
    pub documents: Vec<Arc<Document>>,
    pub offers: Vec<String>,
    pub troubles: Vec<String>,
    /// How many archives were searched with no fault.
    pub searched: usize,
}

/// What came of one archive's part in a search.
#[derive(Default)]
struct Report {
    was_searched: bool,
    offered: Vec<String>,
    fault: Option<anyhow::Error>,
    /// Why a part of it was not searched, in words that follow its title.
    gap: Option<String>,
}

pub fn search(archives: &[&Archive], request: &Request<'_>) -> Found {
    let mut reports: Vec<Report> = archives.iter().map(|_| Report::default()).collect();
    let offers = gather(archives, request, &mut reports);
    let mut found = Found::default();
    for offer in pages::read_best(archives, &offers, request.deadline) {
        let Some(document) = offer.document() else { continue };
        reports[offer.archive].offered.push(format!("{} ({:.2})", document.source.title, offer.candidate.score()));
        found.documents.push(Arc::clone(document));
    }
    for Offer { archive, page, .. } in offers {
        if let Some(Err(error)) = page.into_inner() {
            reports[archive].fault = Some(error);
        }
    }
    for (archive, report) in archives.iter().zip(&mut reports).filter(|(it, _)| it.about.layout == Layout::Dictionary) {
        report.was_searched = true;
        match spelling::look_up(archive, request.question) {
            Ok(pages) => {
                report.offered.extend(pages.iter().map(|page| page.source.title.clone()));
                found.documents.extend(pages);
            }
            Err(error) => report.fault = Some(error),
        }
    }
    for (archive, report) in archives.iter().zip(reports) {
        let title = &archive.about.title;
        found.offers.push(format!("{title}: {}", report.summary()));
        let unindexed = archive.indexed_so_far().map(partly_indexed);
        let gap = report.gap.or(unindexed.map(|(detail, remedy)| format!("{detail}; {remedy}")));
        found.troubles.extend(gap.map(|gap| format!("{title} {gap}")));
        match report.fault {
            Some(error) => found.troubles.push(format!("{title} is damaged ({error:#}); run `rungs library check`")),
            None => found.searched += usize::from(report.was_searched),
        }
    }
    if request.deadline.passed() {
        found.troubles.push("time ran out before the archives were fully searched".into());
    }
    found
}

fn gather(archives: &[&Archive], request: &Request<'_>, reports: &mut [Report]) -> Vec<Offer> {
    let mut query = Query::new(request);
    let mut lookups = Vec::new();
    let searched = archives.iter().enumerate().filter(|(_, archive)| archive.about.layout != Layout::Dictionary);
    for (number, archive) in searched.take_while(|_| !request.deadline.passed()) {
        match Lookup::new(archive, &query) {
            Ok(lookup) => lookups.push((number, lookup)),
            Err(error) => reports[number].fault = Some(error),
        }
    }
    let documents = lookups.iter().map(|(_, lookup)| lookup.documents()).sum::<u64>().max(1);
    let holding = |word| lookups.iter().map(|(_, lookup)| lookup.documents_holding(word)).sum();
    let rarities: Vec<f64> =
        (0..query.words.len()).map(|word| rarity(holding(word), documents).max(LEAST_RARITY)).collect();
    query.weigh(&rarities);

    // If time runs out, it is the least promising archives that go unsearched.
    lookups.sort_by(|(_, a), (_, b)| b.reach(&query).total_cmp(&a.reach(&query)));
    let mut offers = Vec::new();
    for (number, lookup) in lookups.into_iter().take_while(|_| !request.deadline.passed()) {
        let report = &mut reports[number];
        report.was_searched = true;
        match lookup.candidates(&query, request.deadline) {
            Ok(found) => offers.extend(found.into_iter().map(|candidate| Offer::new(number, candidate))),
            Err(error) => report.fault = Some(error),
        }
        match own::offers(number, archives[number], &query, request.question.form()) {
            Ok(found) => offers.extend(found),
            Err(error) => report.gap = Some(format!("was not fully searched ({error:#})")),
        }
    }
    offers
}

impl Report {
    fn summary(&self) -> String {
        if !self.offered.is_empty() {
            self.offered.join(", ")
        } else if self.fault.is_some() || !self.was_searched {
            "not searched".into()
        } else {
            "no page is close enough".into()
        }
    }
}

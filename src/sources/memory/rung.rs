//! Memory as a rung: the few facts, statements and journal entries that the gate should read.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;
use rusqlite::Connection;

use super::Memory;
use super::event::Event;
use super::index::{self, Query, Shelf};
use super::language::personal;
use super::record::{Kind, Record};
use super::relations::{Linked, Related, Relation, related};
use crate::english::days::relative_times;
use crate::english::text::one_line;
use crate::evidence::{Body, Document, Links, Origin, Passage, Source};
use crate::role::Role;
use crate::sources::misheard::SoundAlike;
use crate::sources::{Finding, Request, Rung};
use crate::store::sql::{run, value};
use crate::understand::speech_acts;

/// The gate needs more than the best few: the others tell it which names the household has, and whom they stand for.
const MOST_DOCUMENTS: usize = 12;
/// Every question passes through here, and most end because nothing scores this much.
const NEAR: f64 = 0.18;
const WORTH_OFFERING: f64 = 0.1;
/// Where there is danger, what is like this and names somebody in the question is offered too.
const HEALTH: &str = "has an allergy or a medical condition, or takes medicine";

/// A record with the ids of those that are heard with it.
type Offer = (Record, Links);

impl Rung for Memory {
    fn number(&self) -> u8 {
        2
    }

    fn search(&self, request: &Request<'_>) -> Finding {
        match self.evidence_for(request) {
            Ok(offers) => Finding::Looked {
                offers: offers.iter().map(|(record, _)| format!("{} ({})", record.id, record.trust_label)).collect(),
                documents: offers.into_iter().filter_map(|offer| self.document(offer)).map(Arc::new).collect(),
                trouble: None,
            },
            Err(error) => Finding::Unavailable(format!("{error:#}")),
        }
    }

    fn sound_alikes(&self, request: &Request<'_>) -> Result<Vec<SoundAlike>> {
        let statements = self.evidence_for(request)?.into_iter().map(|(record, _)| record.statement);
        self.names_like(request, &statements.collect::<Vec<_>>())
    }

    fn cited(&self, source: &Source) {
        self.write_counters(|db| {
            run(db, "UPDATE facts SET uses = uses + 1 WHERE id = ?", [&source.path])?;
            self.notify(db, Event::Cited(&source.path))
        });
    }
}

impl Memory {
    /// Newest first.
    fn evidence_for(&self, request: &Request<'_>) -> Result<Vec<Offer>> {
        let Request { question, caller, .. } = request;
        let view = self.view(caller);
        let mut shelves = vec![Shelf::Facts, Shelf::Statements];
        if personal::is_about_the_assistant(question.text(), caller.role == Role::Agent && !caller.relayed) {
            shelves.push(Shelf::Journal);
        }
        // An empty memory loads no model.
        if self.store.read(|db| index::is_empty(db, view, &shelves))? {
            return Ok(Vec::new());
        }
        let text = format!("{} {}", question.text(), request.extra_terms.join(" "));
        let query = Query::new(&text, self.embed(question.text()));
        let named = format!("{text} {}", caller.speaker.as_deref().unwrap_or_default());
        let on_health = request.dangerous.then(|| Query::new(&named, self.embed(HEALTH)));
        self.store.read(|db| {
            let mut hits = query.search(db, view, &shelves)?;
            let least = if hits.first().is_some_and(|best| best.score >= NEAR) { WORTH_OFFERING } else { NEAR };
            hits.retain(|hit| hit.score >= least);
            let mut ids = view.replies_to(db, &question.wording())?;
            ids.extend(hits.into_iter().map(|hit| hit.id));
            let mut records = self.fitting(view.records(db, &ids)?, request);
            if let Some(query) = &on_health {
                let ids: Vec<String> =
                    query.search_by_words(db, view, &shelves)?.into_iter().map(|hit| hit.id).collect();
                records.extend(self.fitting(view.records(db, &ids)?, request));
            }
            let mut offers = Vec::new();
            for offer in self.with_their_links(db, records, request)? {
                let serial: Option<i64> = value(db, "SELECT serial FROM memories WHERE id = ?", [&offer.0.id])?;
                offers.push((Reverse((offer.0.at, serial)), offer));
            }
            offers.sort_by_key(|(age, _)| *age);
            Ok(offers.into_iter().map(|(_, offer)| offer).collect())
        })
    }

    /// The first few that may answer this asker.
    fn fitting(&self, records: Vec<Record>, request: &Request<'_>) -> Vec<Record> {
        let mut fitting: Vec<Record> = Vec::new();
        for record in records.into_iter().filter(|record| record.evidence && self.fits(record, request)) {
            // A person who says one thing every week must not crowd out everything else.
            match fitting.iter_mut().find(|kept| kept.statement == record.statement && kept.speaker == record.speaker) {
                Some(kept) if kept.kind == Kind::Turn && record.kind == Kind::Fact => *kept = record,
                Some(kept) if kept.asked.is_some() || record.asked.is_none() || kept.id == record.id => {}
                _ => fitting.push(record),
            }
        }
        fitting.truncate(MOST_DOCUMENTS);
        fitting
    }

    /// Each record once, and those that bear on it.
    fn with_their_links(&self, db: &Connection, found: Vec<Record>, request: &Request<'_>) -> Result<Vec<Offer>> {
        let mut offers: Vec<Offer> = Vec::new();
        let mut waiting: VecDeque<(Record, bool)> = found.into_iter().map(|record| (record, true)).collect();
        while let Some((record, was_found)) = waiting.pop_front() {
            if offers.iter().any(|(offered, _)| offered.id == record.id) {
                continue;
            }
            let Related { later, earlier } = related(db, self.view(request.caller), &record.id)?;
            let (mut changes, additions): (Vec<_>, Vec<_>) =
                later.into_iter().partition(|linked| linked.relation == Relation::MayChange);
            let may_offer = |linked: &Linked| self.fits(&linked.record, request);
            // What Omar says of his own health changes nothing about Lena's.
            changes.retain(|linked| {
                may_offer(linked) || linked.record.speaker.is_none() || linked.record.kind == Kind::Turn && request.live
            });
            // A private turn cannot be cited, so neither can what it may change.
            if changes.iter().any(|linked| linked.record.private && linked.record.kind == Kind::Turn) {
                continue;
            }
            // What only bears on a found record brings no more than its own changes.
            let others: Vec<Linked> =
                additions.into_iter().chain(earlier).filter(|other| was_found && may_offer(other)).collect();
            let ids = |linked: &[Linked]| linked.iter().map(|linked| linked.record.id.clone()).collect();
            let links = Links {
                changed_by: ids(&changes),
                related: ids(&others),
                only_as_change: !self.fits(&record, request),
            };
            waiting.extend(changes.into_iter().chain(others).map(|linked| (linked.record, false)));
            offers.push((record, links));
        }
        Ok(offers)
    }

    fn fits(&self, record: &Record, request: &Request<'_>) -> bool {
        let statement = format!("{} {}", record.statement, record.asked.as_deref().unwrap_or_default());
        let asker = request.caller.speaker.as_deref();
        match record.kind {
            Kind::Journal => true,
            Kind::Turn if request.live && !self.was_said_today(record) => false,
            _ if record.expires.is_some() && self.may_have_passed(record, request) => false,
            _ => personal::may_answer(&statement, record.speaker.as_deref(), request.question.text(), asker),
        }
    }

    /// With the clock in doubt, any number of days may lie between now and what came before the doubt.
    fn was_said_today(&self, record: &Record) -> bool {
        self.clock.local(record.at).date() == self.clock.local_now().date()
            && (self.clock.doubt().is_none() || self.clock.date_of(record.at).is_none())
    }

    /// With the clock in doubt, an earlier word that expires answers only with its date, and nothing about "tomorrow".
    fn may_have_passed(&self, record: &Record, request: &Request<'_>) -> bool {
        if self.clock.doubt().is_none() || self.was_said_today(record) {
            return false;
        }
        let counts_from_today = |said| request.live || relative_times(request.question.text(), said).next().is_some();
        self.clock.date_of(record.at).is_none_or(counts_from_today)
    }

    fn document(&self, (record, links): Offer) -> Option<Document> {
        let Record { id, kind, text, speaker, at, asked, private, .. } = record;
        let person = speaker.unwrap_or_else(|| "You".to_owned());
        let (name, title, origin, passages) = match kind {
            Kind::Fact => (person, "Memory", Origin::Fact { asked, private, links }, vec![text]),
            // `Origin::Said` cannot tell those who speak the answer that it is private.
            Kind::Turn if private => return None,
            Kind::Turn => {
                (person, "Chronicle", Origin::Said { links }, speech_acts::statements(&text).map(one_line).collect())
            }
            Kind::Journal if !private => ("The assistant".to_owned(), "Journal", Origin::Journal, vec![text]),
            _ => return None,
        };
        let source = Source { name, title: title.to_owned(), path: id, date: self.clock.date_of(at), origin };
        Some(Document { source, body: Body::Article(passages.into_iter().map(Passage::prose).collect()) })
    }
}

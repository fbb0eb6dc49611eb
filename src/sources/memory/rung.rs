//! Memory as a rung: the few facts, statements and journal entries that the gate should read.

use std::sync::Arc;

use anyhow::Result;

use super::Memory;
use super::event::Event;
use super::index::{Query, Shelf};
use super::language::personal;
use super::record::{Kind, Record};
use crate::english::text::one_line;
use crate::evidence::{Body, Document, Origin, Passage, Source};
use crate::role::Role;
use crate::sources::{Finding, Request, Rung};
use crate::store::sql::run;
use crate::understand::speech_acts;

/// Every question passes through here, and each document costs the gate a reading.
const MOST_DOCUMENTS: usize = 5;
const NEAR: f64 = 0.3;

impl Rung for Memory {
    fn number(&self) -> u8 {
        2
    }

    fn search(&self, request: &Request<'_>) -> Finding {
        match self.evidence_for(request) {
            Ok(records) => Finding::Looked {
                offers: records.iter().map(|record| format!("{} ({})", record.id, record.trust_label)).collect(),
                documents: records.into_iter().filter_map(|record| self.document(record)).map(Arc::new).collect(),
                trouble: None,
            },
            Err(error) => Finding::Unavailable(format!("{error:#}")),
        }
    }

    fn cited(&self, source: &Source) {
        self.write_counters(|db| {
            run(db, "UPDATE facts SET uses = uses + 1 WHERE id = ?", [&source.path])?;
            self.notify(db, Event::Cited(&source.path))
        });
    }
}

impl Memory {
    fn evidence_for(&self, request: &Request<'_>) -> Result<Vec<Record>> {
        let Request { question, caller, .. } = request;
        let view = self.view(caller);
        let mut shelves = vec![Shelf::Facts, Shelf::Statements];
        if personal::is_about_the_assistant(question.text(), caller.role == Role::Agent && !caller.relayed) {
            shelves.push(Shelf::Journal);
        }
        let mut query = Query::new(&format!("{} {}", question.text(), request.extra_terms.join(" ")), None);
        let (mut ids, shares_a_word): (Vec<String>, bool) = self
            .store
            .read(|db| Ok((view.replies_to(db, &question.wording())?, query.shares_a_word(db, view, &shelves)?)))?;
        if shares_a_word {
            query.embedding = self.embed(question.text());
        }
        let records = self.store.read(|db| {
            let hits = if shares_a_word { query.search(db, view, &shelves)? } else { Vec::new() };
            let near: Vec<_> = hits.into_iter().filter(|hit| hit.score >= NEAR && !ids.contains(&hit.id)).collect();
            ids.extend(near.into_iter().map(|hit| hit.id));
            view.records(db, &ids)
        })?;

        let mut fitting: Vec<Record> = Vec::new();
        for record in records.into_iter().filter(|record| record.evidence && self.fits(record, request)) {
            // A person who says one thing every week must not crowd out everything else.
            match fitting.iter_mut().find(|kept| kept.statement == record.statement && kept.speaker == record.speaker) {
                Some(kept) if kept.kind == Kind::Turn && record.kind == Kind::Fact => *kept = record,
                Some(kept) if kept.asked.is_some() || record.asked.is_none() => {}
                _ => fitting.push(record),
            }
        }
        fitting.truncate(MOST_DOCUMENTS);
        Ok(fitting)
    }

    fn fits(&self, record: &Record, request: &Request<'_>) -> bool {
        let said_today = || self.clock.local(record.at).date() == self.clock.local_now().date();
        let statement = format!("{} {}", record.statement, record.asked.as_deref().unwrap_or_default());
        let asker = request.caller.speaker.as_deref();
        match record.kind {
            Kind::Journal => true,
            Kind::Turn if request.live && !said_today() => false,
            _ => personal::may_answer(&statement, record.speaker.as_deref(), request.question.text(), asker),
        }
    }

    fn document(&self, record: Record) -> Option<Document> {
        let Record { id, kind, text, speaker, at, asked, private, .. } = record;
        let person = speaker.unwrap_or_else(|| "You".to_owned());
        let (name, title, origin, passages) = match kind {
            Kind::Fact => (person, "Memory", Origin::Fact { asked, private }, vec![text]),
            // `Origin::Said` cannot tell those who speak the answer that it is private.
            Kind::Turn if private => return None,
            Kind::Turn => (person, "Chronicle", Origin::Said, speech_acts::statements(&text).map(one_line).collect()),
            Kind::Journal if !private => ("The assistant".to_owned(), "Journal", Origin::Journal, vec![text]),
            _ => return None,
        };
        let source =
            Source { name, title: title.to_owned(), path: id, date: Some(self.clock.local(at).date()), origin };
        Some(Document { source, body: Body::Article(passages.into_iter().map(Passage::prose).collect()) })
    }
}

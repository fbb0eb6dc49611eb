//! How memory's results read in a terminal.

use anyhow::Result;
use jiff::Timestamp;
use serde::Serialize;

use crate::assistant::{
    Calibration, Context, Exported, History, Imported, Lesson, Moment, SleepReport, Stats, Waking, WorkingItem,
};
use crate::cli::Exit;
use crate::cli::output::{DOUBTFUL, FAINT, GOOD, STRONG, print, print_json, safe, styled};
use crate::clock::Clock;
use crate::sources::memory::{
    Conflict, Forgotten, ProposalStatus, Proposed, Recalled, Record, Remembered, Status, Written,
};
use crate::store::Named;

/// A terminal gets this many of each of a sleep report's lists.
const LISTED: usize = 10;

pub struct Printer<'a> {
    pub json: bool,
    pub clock: &'a Clock,
}

pub trait Show: Serialize {
    /// Lines that are safe to print.
    fn lines(&self, printer: &Printer<'_>) -> Vec<String>;
}

impl Printer<'_> {
    pub fn show(&self, result: &impl Show) -> Result<Exit> {
        if self.json { print_json(result) } else { print(result.lines(self).join("\n")) }.map(|()| Exit::Done)
    }

    fn time(&self, at: Timestamp) -> String {
        self.clock.local(at).strftime("%Y-%m-%d %H:%M").to_string()
    }
}

impl<T: Show> Show for Vec<T> {
    fn lines(&self, printer: &Printer<'_>) -> Vec<String> {
        if self.is_empty() {
            return vec!["Nothing.".to_owned()];
        }
        self.iter().flat_map(|item| item.lines(printer)).collect()
    }
}

impl Show for Record {
    fn lines(&self, printer: &Printer<'_>) -> Vec<String> {
        let details = [
            Some(self.id.clone()),
            Some(Named(self.kind).to_string()),
            self.speaker.clone(),
            Some(printer.time(self.at)),
            self.asked.as_ref().map(|asked| format!("in reply to “{asked}”")),
            self.expires.map(|at| format!("until {}", printer.time(at))),
            self.private.then(|| "private".to_owned()),
        ];
        let details = styled(FAINT, &details.into_iter().flatten().collect::<Vec<_>>().join(" · "));
        let label = styled(if self.evidence { GOOD } else { DOUBTFUL }, &self.trust_label);
        vec![safe(&self.text), format!("  {label} {details}")]
    }
}

impl Show for Recalled {
    fn lines(&self, printer: &Printer<'_>) -> Vec<String> {
        self.record.lines(printer)
    }
}

impl Show for Moment {
    fn lines(&self, printer: &Printer<'_>) -> Vec<String> {
        let kept =
            self.episode.iter().map(|kept| format!("  kept as {}, strength {:.1}", Named(kept.tier), kept.strength));
        self.record.lines(printer).into_iter().chain(kept).collect()
    }
}

fn status_line(status: Status, id: &str) -> String {
    let word = match status {
        Status::Stored | Status::Replaced => "Stored",
        Status::Unchanged => "Unchanged",
    };
    format!("{} {}", styled(GOOD, word), safe(id))
}

impl Show for Written {
    fn lines(&self, _: &Printer<'_>) -> Vec<String> {
        vec![status_line(self.status, &self.id)]
    }
}

impl Show for Remembered {
    fn lines(&self, printer: &Printer<'_>) -> Vec<String> {
        let mut lines = vec![status_line(self.status, &self.id)];
        lines.extend(self.private.then(|| "It is private.".to_owned()));
        lines.extend(self.expires.map(|at| format!("It expires at {}.", printer.time(at))));
        lines.extend(self.asked.as_ref().map(|asked| safe(&format!("It answers “{asked}”."))));
        for old in &self.replaced {
            lines.push(safe(&format!("It replaces {}: {}", old.id, old.statement)));
            lines.push(styled(FAINT, &format!("  To undo that: rungs memory restore {}", old.id)));
        }
        for other in &self.conflicts {
            lines.push(styled(DOUBTFUL, &format!("It may disagree with {}: {}", other.id, other.statement)));
            lines.push(styled(FAINT, &format!("  Both are kept. {}", how_to_settle(&self.id, &other.id))));
        }
        lines.extend(
            self.adds_to.iter().map(|other| safe(&format!("It is spoken with {}: {}", other.id, other.statement))),
        );
        lines.extend(self.still_public.iter().map(|it| {
            styled(DOUBTFUL, &format!("Agents can still read what one wrote, until you forget {}: {}", it.id, it.text))
        }));
        lines
    }
}

fn how_to_settle(own: &str, other: &str) -> String {
    format!("If {other} is out of date: rungs memory settle {own} {other} (or add --both or --unrelated)")
}

impl Show for Conflict {
    fn lines(&self, printer: &Printer<'_>) -> Vec<String> {
        let advice = styled(FAINT, &how_to_settle(&self.newer.id, &self.older.id));
        [self.newer.lines(printer), self.older.lines(printer), vec![advice, String::new()]].concat()
    }
}

impl Show for Forgotten {
    fn lines(&self, _: &Printer<'_>) -> Vec<String> {
        let mut lines = vec![format!("{} {}", styled(GOOD, "Forgotten"), safe(&self.id))];
        lines.extend(
            (self.erased > 1).then(|| format!("So is what repeated it or was made from it: {}", self.erased - 1)),
        );
        lines.extend(
            self.still_in.iter().map(|id| styled(DOUBTFUL, &format!("The fact {id} says the same; forget it too."))),
        );
        lines.extend(
            self.left
                .iter()
                .map(|it| styled(DOUBTFUL, &format!("This was left, and may give it away ({}): {}", it.id, it.text))),
        );
        lines.extend((self.backups > 0).then(|| format!("Backups that no longer hold it: {}", self.backups)));
        lines.extend(self.copies.iter().map(|path| styled(DOUBTFUL, &format!("This copy may still hold it: {path}"))));
        lines
    }
}

impl Show for Proposed {
    fn lines(&self, _: &Printer<'_>) -> Vec<String> {
        let id = safe(&self.id);
        vec![match self.status {
            ProposalStatus::Pending => format!("Proposed. A person can make it a fact with: rungs memory confirm {id}"),
            ProposalStatus::Stored => format!("Stored {id}, since a person said so."),
            ProposalStatus::Known => format!("Already a fact: {id}"),
            ProposalStatus::Rejected => format!("A person has already turned that down: {id}"),
        }]
    }
}

impl Show for Context {
    fn lines(&self, _: &Printer<'_>) -> Vec<String> {
        vec![safe(&self.text)]
    }
}

impl Show for Waking {
    fn lines(&self, _: &Printer<'_>) -> Vec<String> {
        vec![if self.letters.is_empty() { "No letter is waiting.".to_owned() } else { safe(&self.text) }]
    }
}

impl Show for WorkingItem {
    fn lines(&self, _: &Printer<'_>) -> Vec<String> {
        vec![format!("{:.2}  {} {}", self.salience, safe(&self.text), styled(FAINT, &self.id))]
    }
}

impl Show for Lesson {
    fn lines(&self, _: &Printer<'_>) -> Vec<String> {
        let origin = if self.mined { "mined from a mistake" } else { "the assistant's own" };
        vec![safe(&self.text), styled(FAINT, &format!("  {} · {origin} · firings: {}", self.id, self.firings))]
    }
}

impl Show for History {
    fn lines(&self, printer: &Printer<'_>) -> Vec<String> {
        let changes =
            self.changes.iter().map(|it| format!("{}  {:8}  {} ({})", printer.time(it.at), it.change, it.text, it.id));
        let sources = self.sources.iter().map(|it| format!("{}  {} ({})", printer.time(it.at), it.text, it.id));
        let related = self.related.later.iter().chain(&self.related.earlier);
        let related =
            related.map(|it| format!("{}  {} ({})", printer.time(it.record.at), it.record.text, it.record.id));
        let score = self.score.iter().map(|it| format!("{:.1}, with surprise {:.1}", it.score, it.surprise));
        let strengths =
            self.strengths.iter().map(|it| format!("{}  {:4.1}  {}", printer.time(it.at), it.strength, it.reason));
        let sections = [
            section("Changes", changes),
            section("Spoken with", related),
            section("From", sources),
            section("Score", score),
            section("Strength", strengths),
        ];
        [self.record.lines(printer), sections.concat()].concat()
    }
}

impl Show for SleepReport {
    fn lines(&self, _: &Printer<'_>) -> Vec<String> {
        if !self.slept {
            return vec!["Nothing is new, and no sleep is due.".to_owned()];
        }
        let Self { seen, kept_count, let_go_count, mean_strength, notes_archived, lessons_pruned, ms, .. } = self;
        let mut lines = vec![
            format!(
                "Saw {seen}, kept {kept_count} at a mean strength of {mean_strength:.1}, let go {let_go_count}, in {ms} ms."
            ),
            format!("Notes archived: {notes_archived}. Lessons pruned: {lessons_pruned}."),
        ];
        let lists =
            [("Breakthroughs", &self.breakthroughs), ("Kept", &self.kept), ("Left in the chronicle", &self.let_go)];
        for (title, list) in lists {
            let listed = list.iter().take(LISTED).map(|it| format!("{:4.1}  {} ({})", it.score, it.text, it.id));
            lines.extend(section(title, listed.chain((list.len() > LISTED).then(|| "… --json lists more".to_owned()))));
        }
        lines
    }
}

impl Show for Calibration {
    fn lines(&self, _: &Printer<'_>) -> Vec<String> {
        let [emotion, novelty, repetition, links, richness, relevance] = self.weights.to_array();
        let [before, after] = [self.agreement_before, self.agreement_after].map(|share| 100.0 * share);
        vec![
            format!(
                "The {} keepers now outscore other events {after:.0}% of the time; it was {before:.0}%.",
                self.keepers
            ),
            format!(
                "Weights: emotion {emotion:.2}, novelty {novelty:.2}, repetition {repetition:.2}, links {links:.2}, \
                 richness {richness:.2}, relevance {relevance:.2}"
            ),
        ]
    }
}

impl Show for Exported {
    fn lines(&self, _: &Printer<'_>) -> Vec<String> {
        vec![format!("{} {}", styled(GOOD, "Wrote"), safe(&self.path))]
    }
}

impl Show for Imported {
    fn lines(&self, _: &Printer<'_>) -> Vec<String> {
        vec![format!("Memories added: {}. Already here: {}.", self.added, self.unchanged)]
    }
}

impl Show for Stats {
    fn lines(&self, printer: &Printer<'_>) -> Vec<String> {
        let usage = [("notes", &self.notes), ("chronicle", &self.chronicle)];
        let state = [
            format!("replaced facts: {}", self.replaced_facts),
            format!("proposals waiting: {}", self.pending_proposals),
            format!("notes in the archive: {}", self.archived_notes),
            format!("waiting for sleep: {}", self.unscored),
            format!("waiting to be embedded: {}", self.unembedded),
            format!("last sleep: {}", self.last_sleep.map_or("never".to_owned(), |at| printer.time(at))),
            format!("mood: {}", self.mood.in_words()),
        ];
        [
            section("Memories", self.memories.iter().map(|(kind, count)| format!("{kind}: {count}"))),
            section(
                "Used of those offered",
                usage.iter().map(|(name, it)| format!("{name}: {} of {}", it.used, it.offered)),
            ),
            section("State", state.into_iter()),
            section("Curious about", self.curiosity.iter().map(|it| it.topic.clone())),
        ]
        .concat()
    }
}

/// A title and its items, or nothing if there are none.
fn section(title: &str, items: impl Iterator<Item = String>) -> Vec<String> {
    let items: Vec<String> = items.map(|item| format!("  {}", safe(&item))).collect();
    if items.is_empty() { items } else { [vec![styled(STRONG, title)], items].concat() }
}

//! Replies and verdicts, laid out for a terminal.

use std::ops::Range;

use anstyle::{AnsiColor, Style};

use super::output::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, safe, styled};
use crate::gate::{Candidate, Check, Verdict};
use crate::ladder::speech::who_was_told;
use crate::ladder::{Cited, Explanation, Lead, Outcome, Reply, Report, Step};
use crate::understand::Kind;

/// With the widest margin, a line fits a terminal of 80 columns.
const WIDTH: usize = 74;
const MARKED: Style = AnsiColor::Green.on_default().bold().underline();
/// A step's detail that is longer goes on lines of its own.
const LONGEST_DETAIL: usize = 54;
const LONGEST_EXCERPT: usize = 170;

pub fn reply(reply: &Reply) -> String {
    let mut blocks = Vec::new();
    let searches = reply.trail.iter().filter(|step| step.was_a_search());
    blocks.extend(reply.explain.iter().flatten().zip(searches).map(|(found, step)| explained(found, Some(step))));
    match (&reply.answer, reply.citations.first()) {
        (Some(answer), Some(cited)) => {
            blocks.extend(reply.alarm.map(|alarm| who_was_told(alarm).to_owned()));
            blocks.extend(reply.name_meant.iter().map(|name| faint(&format!("Taken to mean {name}."), "")));
            blocks.extend(answered(answer, cited, reply));
        }
        _ => blocks.extend(unanswered(reply)),
    }
    if let Some(ticket) = &reply.ticket {
        blocks.push(format!(
            "Ticket {ticket} is open. Whoever knows can answer with: {STRONG}rungs reply {ticket} TEXT{STRONG:#}"
        ));
    }
    blocks.extend(reply.notice.iter().map(|notice| faint(notice, "")));
    blocks.join("\n\n")
}

fn answered(answer: &str, cited: &Cited, reply: &Reply) -> Vec<String> {
    let footer = source_line(cited, reply.confidence);
    match cited.check {
        Check::Calculation => {
            vec![styled(GOOD, answer), format!("{}\n  {}", quote(cited), styled(FAINT, "calculated"))]
        }
        // The answer is the source's own words, so the quote would only repeat it.
        Check::SameTask | Check::SameQuestion => {
            vec![styled(GOOD, &format!("Advice from {}:", cited.source)), advice(answer, cited.check), footer]
        }
        _ if answer == cited.quote => vec![format!("{GOOD}{}{GOOD:#}", wrapped(answer, None, "")), footer],
        _ => vec![format!("{GOOD}{}{GOOD:#}", wrapped(answer, None, "")), format!("{}\n{footer}", quote(cited))],
    }
}

/// A guide has a step on each line, and each step hangs from its number.
fn advice(answer: &str, check: Check) -> String {
    let margin = if check == Check::SameTask { "    " } else { "  " };
    let lines = answer.lines().map(|line| format!("  {}", wrapped(line, None, margin).trim_start()));
    lines.collect::<Vec<_>>().join("\n")
}

fn unanswered(reply: &Reply) -> Vec<String> {
    if !matches!(reply.kind, Kind::Public | Kind::Household) {
        // A warning was printed before the search.
        let rest = reply.speech.strip_prefix(reply.warning.as_deref().unwrap_or_default());
        return vec![wrapped(rest.unwrap_or(&reply.speech).trim_start(), None, "")];
    }
    let said = if reply.inconclusive.is_some() { reply.speech.as_str() } else { "I don't know." };
    let said = said.strip_prefix(reply.warning.as_deref().unwrap_or_default()).unwrap_or(said).trim_start();
    let mut blocks = vec![format!("{DOUBTFUL}{}{DOUBTFUL:#}", wrapped(said, None, ""))];
    if reply.explain.is_none() {
        let steps = reply.trail.iter().filter(|step| step.outcome != Outcome::Escalated);
        blocks.push(steps.map(step_line).collect::<Vec<_>>().join("\n"));
    }
    if !reply.leads.is_empty() {
        let leads: Vec<String> = reply.leads.iter().map(lead).collect();
        blocks.push(format!("{}\n{}", styled(STRONG, "Unverified leads:"), leads.join("\n")));
    }
    blocks
}

fn quote(cited: &Cited) -> String {
    wrapped(&cited.quote, cited.mark.clone(), &format!("  {FAINT}│{FAINT:#} "))
}

fn source_line(cited: &Cited, confidence: Option<f32>) -> String {
    let is_link = cited.path.starts_with("http");
    let parts = [
        Some(cited.title.clone()),
        Some(cited.source.clone()),
        cited.page.map(|page| format!("page {page}")),
        cited.date.map(|date| date.to_string()),
        is_link.then(|| cited.path.clone()),
        (!is_link && !cited.is_document && cited.archive.is_none() && !cited.path.is_empty())
            .then(|| format!("id {}", cited.path)),
        cited.private.then(|| "private".to_owned()),
        confidence.map(|confidence| format!("confidence {confidence:.2}")),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
    faint(&parts.join(" · "), "  ")
}

fn lead(lead: &Lead) -> String {
    let date = lead.date.map(|date| format!(" · {date}")).unwrap_or_default();
    let date = lead.page.map(|page| format!(" · page {page}")).unwrap_or_default() + &date;
    let place = if lead.path.starts_with("http") { &lead.path } else { &lead.source };
    let heading = format!("  {} {}", safe(&lead.title), styled(FAINT, &format!("· {place}{date}")));
    format!("{heading}\n{}", faint(&shortened(&lead.excerpt, LONGEST_EXCERPT), "    "))
}

fn step_line(step: &Step) -> String {
    let (style, outcome) = match step.outcome {
        Outcome::Answered => (GOOD, "answered"),
        Outcome::Nothing => (Style::new(), "nothing"),
        Outcome::Rejected => (Style::new(), "rejected"),
        Outcome::Skipped => (FAINT, "skipped"),
        Outcome::Unavailable => (BAD, "unavailable"),
        Outcome::Escalated => (DOUBTFUL, "escalated"),
    };
    let place = step.place().trim_start_matches("the ");
    let start = format!("  {} {place:<9} {style}", step.rung);
    match step.detail.as_deref() {
        None => format!("{start}{outcome}{style:#}"),
        Some(detail) if detail.len() <= LONGEST_DETAIL => {
            format!("{start}{outcome:<11}{style:#} {}", styled(FAINT, detail))
        }
        Some(detail) => format!("{start}{outcome}{style:#}\n{}", faint(detail, "      ")),
    }
}

fn explained(explanation: &Explanation, step: Option<&Step>) -> String {
    let timed = |step: &Step| match step.outcome {
        Outcome::Skipped => step_line(step),
        _ => format!("{} {}", step_line(step), styled(FAINT, &format!("({} ms)", step.ms))),
    };
    let mut lines: Vec<String> = step.map(timed).into_iter().collect();
    lines.extend(explanation.offers.iter().map(|offer| wrapped(offer, None, "      ")));
    lines.extend(explanation.candidates.iter().map(candidate));
    lines.join("\n")
}

fn candidate(candidate: &Candidate) -> String {
    let (style, sign) = if candidate.failure.is_none() { (GOOD, '✓') } else { (BAD, '✗') };
    let answer = candidate.answer.as_ref().map(|answer| format!(": {}", shortened(answer, 60))).unwrap_or_default();
    let scores = candidate.confidence.iter().map(|confidence| ("confidence", confidence));
    let scores = scores.chain(candidate.scores.iter().map(|(name, score)| (*name, score)));
    let scores: Vec<String> = scores.map(|(name, score)| format!("{name}={score:.2}")).collect();
    let details = [
        candidate.failure.clone().map(|failure| (Style::new(), failure)),
        Some((FAINT, format!("passage: {}", shortened(&candidate.passage, LONGEST_EXCERPT)))),
        candidate.statement.as_ref().map(|statement| (FAINT, format!("statement: {statement}"))),
        (!scores.is_empty()).then(|| (FAINT, scores.join(" "))),
    ];
    let mut text = format!("\n    {style}{sign}{style:#} {}{}", styled(STRONG, &candidate.title), safe(&answer));
    for (style, detail) in details.into_iter().flatten() {
        text += &format!("\n{style}{}{style:#}", wrapped(&detail, None, "      "));
    }
    text
}

pub fn report(report: &Report) -> String {
    let label = |verdict| match verdict {
        Verdict::Supported => styled(GOOD, "Supported"),
        Verdict::Contradicted => styled(BAD, "Contradicted"),
        Verdict::Unknown => styled(DOUBTFUL, "Not proven"),
    };
    let mut blocks = Vec::new();
    for sentence in &report.sentences {
        let mut lines = vec![format!("{}: {}", label(sentence.verdict), safe(&sentence.text))];
        lines.extend(sentence.read_as.iter().map(|guess| faint(&format!("read as: {guess}"), "  ")));
        lines.extend(sentence.detail.iter().map(|detail| faint(detail, "  ")));
        lines.extend(sentence.citations.iter().flat_map(|cited| [quote(cited), source_line(cited, None)]));
        if report.explain.is_some() {
            let found = sentence.explanations.iter().enumerate();
            lines.extend(found.map(|(at, found)| explained(found, sentence.trail.get(at))));
        } else {
            lines.extend(sentence.trail.iter().filter(|step| step.outcome == Outcome::Unavailable).map(step_line));
        }
        blocks.push(lines.join("\n"));
    }
    if let total @ 2.. = report.sentences.len() {
        let supported = report.sentences.iter().filter(|sentence| sentence.verdict == Verdict::Supported).count();
        blocks.push(format!("{} as a whole: {supported} of {total} sentences are supported.", label(report.verdict)));
    }
    blocks.join("\n\n")
}

fn faint(text: &str, margin: &str) -> String {
    format!("{FAINT}{}{FAINT:#}", wrapped(text, None, margin))
}

fn shortened(text: &str, longest: usize) -> String {
    let text = text.replace('\n', " ");
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{} …", text[..end].rsplit_once(' ').map_or(&text[..end], |(kept, _)| kept)),
        None => text,
    }
}

/// Safe text behind a margin, with the bytes in `mark` picked out. Styles end with each word, so none colours a margin.
fn wrapped(text: &str, mark: Option<Range<usize>>, margin: &str) -> String {
    let mark = mark.filter(|mark| text.get(mark.clone()).is_some()).unwrap_or_default();
    let (mut out, mut column, mut at) = (margin.to_owned(), 0, 0);
    for piece in text.split_inclusive([' ', '\n']) {
        let word = piece.trim_end_matches([' ', '\n']);
        let width = word.chars().count();
        if column > 0 && column + width > WIDTH {
            out += &format!("\n{margin}");
            column = 0;
        } else if column > 0 {
            out.push(' ');
        }
        let [from, to] = [mark.start, mark.end].map(|edge| edge.saturating_sub(at).min(word.len()));
        out += &safe(&word[..from]);
        if from < to {
            out += &styled(MARKED, &word[from..to]);
        }
        out += &safe(&word[to..]);
        column = if piece.ends_with('\n') { WIDTH + 1 } else { column + width + 1 };
        at += piece.len();
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_is_marked_and_a_sources_own_escapes_are_dropped() {
        let shown = wrapped("In \"Albany, Georgia\".\u{1b}[2J\nNext", Some(4..19), "| ");
        assert_eq!(shown, format!("| In \"{MARKED}Albany,{MARKED:#} {MARKED}Georgia{MARKED:#}\".[2J\n| Next"));
    }
}

//! What is said when there is no answer.

use super::{inconclusive, memory};
use crate::english::aloud::aloud;
use crate::ladder::{LANGUAGE_MODEL, Outcome, Reply, Status};
use crate::understand::{Kind, Purpose, SmallTalk, Understanding, speech_acts};

pub const UNKNOWN_SUBJECT: &str = "I don't know who or what you mean. Ask me again with the name.";
const ONLY_ENGLISH: &str = "I only read English.";

/// Nothing, for somebody in despair: they have had the kind words of the warning.
pub fn of(reply: &Reply, understanding: &Understanding) -> Option<String> {
    let said = match understanding.purpose {
        _ if reply.leaves_a_choice() && understanding.asks_nothing() => return Some(not_known(reply, understanding)),
        Purpose::Emergency(emergency) if emergency.despair => return None,
        Purpose::AskPerson if reply.status == Status::Escalated => return Some(passed_on("that", reply.is_unnotified)),
        Purpose::AskPerson => "I can't pass that on to a person just now.",
        Purpose::Question if understanding.lacks_subject => UNKNOWN_SUBJECT,
        Purpose::Question => return Some(not_known(reply, understanding)),
        _ if understanding.is_foreign => ONLY_ENGLISH,
        Purpose::Emergency(_) => "I have no proven advice for this.",
        Purpose::Command => "I only answer questions. I can't control devices, so nothing was done.",
        Purpose::Statement => "I didn't hear a question. To have me keep that, start with: remember that.",
        Purpose::Chat(SmallTalk::Aside) if speech_acts::is_question(&reply.question) => {
            "I didn't catch a whole question."
        }
        Purpose::Chat(sort) => small_talk(sort),
    };
    Some(said.into())
}

pub fn passed_on(what: &str, is_unnotified: bool) -> String {
    format!("I have passed {what} on to a person{}.", if is_unnotified { "'s inbox" } else { "" })
}

fn small_talk(sort: SmallTalk) -> &'static str {
    match sort {
        SmallTalk::Greeting => "Hello. Ask me a question, and I'll look for a source that proves the answer.",
        SmallTalk::Thanks => "You're welcome.",
        SmallTalk::AboutRungs => {
            "I'm Rungs, a program that answers questions from sources it can quote, or else asks a person."
        }
        SmallTalk::Clock => "For that, ask me: what time is it, or what is the date.",
        SmallTalk::Idle => "I'm no good at chat, but I can look things up.",
        SmallTalk::Aside => "All right.",
    }
}

fn not_known(reply: &Reply, understanding: &Understanding) -> String {
    let found = reply.inconclusive.as_ref().filter(|_| !understanding.is_live());
    let mut said = vec![found.map_or("I don't know.".into(), |found| aloud(&inconclusive::of(found, understanding)))];
    if understanding.is_foreign {
        said.push(ONLY_ENGLISH.into());
    } else if understanding.is_live() && understanding.may_search_archives() {
        said.push("That needs live information.".into());
    }
    if understanding.kind() == Kind::Household && !reply.has_precautions && found.is_none() {
        said.extend(memory::closest(&reply.leads));
    }
    let failed = reply.trail.iter().filter(|step| step.outcome == Outcome::Unavailable && step.rung != LANGUAGE_MODEL);
    let mut unreached: Vec<&str> = failed.map(|step| step.place()).collect();
    unreached.dedup();
    if let Some((last, earlier)) = unreached.split_last() {
        let places = if earlier.is_empty() { (*last).to_owned() } else { format!("{} or {last}", earlier.join(", ")) };
        said.push(format!("I couldn't reach {places}."));
    }
    if reply.status == Status::Escalated {
        said.push(passed_on("it", reply.is_unnotified));
    }
    // A satellite listens on only if the question comes last.
    if said[0].ends_with('?') {
        said.rotate_left(1);
    }
    said.join(" ")
}

//! A seeded year of a household's conversations, with promises, corrections and small talk planted in it.

use fastrand::Rng;
use jiff::Timestamp;
use rungs::internals::assistant::NewNote;
use rungs::internals::sources::memory::{NewTurn, Side};

use crate::mind::{AGENT, Mind, PERSON, under};

const PEOPLE: &str = "Ida|Ben|Mara|Tom";
const DAYS: &str = "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday";
const THINGS: &str = "bicycle|tent|kettle|radio|curtains|lawn mower|piano|kayak|bookcase|sledge|lamp|hammock";
const PLACES: &str = "park|market|library|harbour|museum|bakery|pool|station|allotment|cinema";
const SMALL_TALK: &str = "Good morning|Thanks|Good night|How are you?|Turn on the kitchen light|Okay then|Nice weather|What time is it?|Play some music";
const REPLIES: &str = "Of course.|Done.|You're welcome.|Noted.|I see.|Sleep well.|That sounds good.";
const FEELINGS: &str = "proud and happy|worried|delighted|upset|relieved";
const NEWS: &str = "passed the exam|needs the dentist|booked a flight|broke the boiler valve|won the school prize";

struct Year {
    mind: Mind,
    random: Rng,
    /// Every turn's id and words, in order.
    chronicle: Vec<(String, String)>,
    /// Each promise and correction, with why it must be kept.
    planted: Vec<(String, &'static str)>,
    small_talk: Vec<String>,
}

#[test]
fn a_year_keeps_what_matters_and_loses_nothing() {
    let (mind, random) = (Mind::new(), Rng::with_seed(2024));
    let mut year = Year { mind, random, chronicle: Vec::new(), planted: Vec::new(), small_talk: Vec::new() };
    let note = |text: &str, marked| NewNote { text: text.into(), weighty: marked, feeling: marked, sure: marked };
    let in_use = year.mind.assistant.note(AGENT, &note("Ida takes oat milk in her coffee.", false)).unwrap().id;
    let unused = year.mind.assistant.note(AGENT, &note("Ben once mentioned a comet.", true)).unwrap().id;
    year.mind.remember("The gate code is 1001.");

    let (mut seen, mut kept, mut sleeps) = (0, 0, 0);
    for day in 0..366 {
        year.converse(day);
        year.teach(day);
        if day % 14 == 0 {
            assert!(under(&year.mind.context("breakfast", "how does Ida take her coffee"), "Notes").contains(&in_use));
            year.mind.assistant.used(AGENT, &in_use).unwrap();
        }
        let until_morning = 24 * 3600 - (year.mind.clock.now().as_second() - 8 * 3600) % (24 * 3600);
        year.mind.clock.advance(jiff::SignedDuration::from_secs(until_morning));
        assert!(year.mind.assistant.upkeep().unwrap());
        let report = year.mind.assistant.sleep(AGENT).unwrap();
        (seen, kept, sleeps) = (seen + report.seen, kept + report.kept_count, sleeps + 1);
    }

    let Year { mind, chronicle, planted, small_talk, .. } = &year;
    let episode = |id: &String| mind.assistant.history(PERSON, id).unwrap().episode;
    let (share, export) = (f64::from(kept) / f64::from(seen), mind.export());
    let (core, chat_kept) = (export["MEMORY.md"].lines().count(), small_talk.iter().filter_map(episode).count());
    println!(
        "{seen} events in {sleeps} sleeps, {:.1}% kept; {} promises and corrections; {chat_kept} of {} turns of small \
         talk kept; a core of {core} lines",
        100.0 * share,
        planted.len(),
        small_talk.len()
    );
    for tier in ["interesting", "important", "foundational"] {
        println!("{tier}: {}", export.values().filter(|page| page.contains(&format!("memory_tier: {tier}"))).count());
    }
    for (id, reason) in planted {
        assert_eq!(serde_json::json!(episode(id))["reason"], *reason, "{id}");
    }
    assert!((0.10..=0.20).contains(&share));
    assert!(chat_kept * 100 <= small_talk.len());
    assert!((150..200).contains(&core));

    let stats = mind.assistant.stats(PERSON).unwrap();
    assert!(stats.memories["fact"] > 200, "there are more facts than the core has room for");
    assert_eq!((stats.memories["summary"], stats.memories["chapter"], stats.archived_notes), (12, 4, 1));
    assert!(!under(&mind.context("c", "what about the comet"), "Notes").contains(&unused));
    assert_eq!(mind.memory.recall(AGENT, "comet", 1).unwrap()[0].record.id, unused);

    let middle: Timestamp = "2024-07-01T00:00Z".parse().unwrap();
    let halves = [(Timestamp::UNIX_EPOCH, middle), (middle, mind.clock.now())];
    let turns = halves.into_iter().flat_map(|(from, to)| mind.memory.chronicle(PERSON, from, to).unwrap());
    assert!(turns.map(|turn| (turn.id, turn.text)).eq(chronicle.iter().cloned()), "the chronicle is not whole");

    let copy = Mind::new();
    copy.clock.advance(mind.clock.now().duration_since(copy.clock.now()));
    copy.assistant.import(PERSON.person().unwrap(), export["memory.jsonl"].as_bytes()).unwrap();
    assert!(copy.export() == export, "the year did not come through an import unchanged");
}

impl Year {
    fn converse(&mut self, day: u32) {
        for _ in 0..self.random.u8(1..=4) {
            let [who, thing, place, weekday, feeling, news] =
                [PEOPLE, THINGS, PLACES, DAYS, FEELINGS, NEWS].map(|list| self.any(list));
            let reply = self.any(REPLIES);
            let text = match self.random.u8(..100) {
                0..45 => self.any(SMALL_TALK).to_owned(),
                45..65 => format!("{who} took the {thing} to the {place}."),
                65..80 => format!("Is the {place} open on {weekday}?"),
                80..92 => format!("The {thing} looks rather dusty."),
                _ => format!("I am so {feeling}, {who} {news} on {weekday}!"),
            };
            let id = self.turn(day, Side::Person, &text);
            self.small_talk.extend(SMALL_TALK.contains(&text).then_some(id));
            let id = self.turn(day, Side::Assistant, reply);
            self.small_talk.push(id);
        }
        let [thing, weekday] = [THINGS, DAYS].map(|list| self.any(list));
        let (side, text, reason) = match self.random.u8(..28) {
            0 | 1 => (Side::Person, format!("I'll mend the {thing} on {weekday}."), "promise"),
            2 => (Side::Assistant, format!("I promise to remind you about the {thing}."), "promise"),
            3 => (Side::Person, format!("No, the {thing} is due back on {weekday}."), "correction"),
            _ => return,
        };
        let id = self.turn(day, side, &text);
        self.planted.push((id, reason));
    }

    fn teach(&mut self, day: u32) {
        if day % 5 < 3 {
            let thing = self.any(THINGS);
            self.mind.remember(&format!("Crate {day} has parts for the {thing}."));
        }
        if day % 21 == 20 {
            let correction = self.mind.remember(&format!("The gate code is {}.", 4001 + day));
            self.planted.push((correction.id, "correction"));
        }
    }

    fn turn(&mut self, day: u32, side: Side, text: &str) -> String {
        let (speaker, conversation) = (Some(self.any(PEOPLE).to_owned()), Some(format!("day {day}")));
        let id =
            self.mind.log(PERSON, NewTurn { text: text.into(), side, speaker, conversation, ..NewTurn::default() });
        self.chronicle.push((id.clone(), text.to_owned()));
        id
    }

    fn any(&mut self, list: &'static str) -> &'static str {
        self.random.choice(list.split('|').collect::<Vec<_>>()).unwrap()
    }
}

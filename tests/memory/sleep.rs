//! Sleep: what it keeps, what it ages, and what it leaves alone.

use rungs::internals::config::MemorySettings;
use rungs::internals::sources::memory::{NewTurn, Page};

use crate::mind::{AGENT, Mind, PERSON};

#[test]
fn a_second_sleep_changes_no_byte_of_the_export() {
    let mind = Mind::new();
    mind.remember("The gate code is 4471.");
    mind.remember("The gate code is 9023.");
    mind.assistant.hold(AGENT, "Oil the gate").unwrap();
    let (promise, greeting) = (mind.say("I'll fix the gate on Sunday."), mind.say("Good morning"));

    let report = mind.assistant.sleep(PERSON).unwrap();
    let after_one = mind.export();
    mind.pass_hours(17);

    assert_eq!((report.seen, report.breakthroughs.len()), (4, 1));
    assert!(report.kept.iter().any(|kept| kept.id == promise) && report.let_go.iter().any(|gone| gone.id == greeting));
    assert!(!mind.assistant.upkeep().unwrap() && !mind.assistant.sleep(PERSON).unwrap().slept);
    assert_eq!(mind.export(), after_one);
    assert_eq!(mind.assistant.sleep_reports(PERSON, Page::default()).unwrap().len(), 1);
    mind.pass_hours(1);
    assert!(mind.assistant.upkeep().unwrap(), "the next is due after 18 hours");

    let (_, page) = after_one
        .iter()
        .find(|(name, text)| name.starts_with("memories/2024/01/01/") && text.contains("Sunday"))
        .unwrap();
    assert!(["memory_strength: ", "memory_tier: ", "last_consolidation: "].iter().all(|field| page.contains(field)));
    let summary = &after_one["summaries/2024-01.md"];
    assert!(
        ["## Week of 1 January", "## Breakthrough days", "(../memories/2024/01/01/"]
            .iter()
            .all(|part| summary.contains(part))
    );
    assert!(after_one["STORY.md"].contains("## January to March 2024"));
}

#[test]
fn a_swing_of_feeling_is_kept_and_its_surprise_recorded() {
    let mind = Mind::new();
    mind.say("Wonderful.");
    let swing = mind.say("Terrible.");
    mind.sleep_after_days(1);

    let history = mind.assistant.history(PERSON, &swing).unwrap();

    assert_eq!(serde_json::json!(history.episode)["reason"], "swing");
    assert!(history.score.is_some_and(|score| score.surprise > 5.0 && score.score < 4.5));
}

#[test]
fn rehearsal_resists_ageing_and_each_strength_is_kept() {
    let mind = Mind::new();
    let [idle, rehearsed] = ["I'll sweep the chimney.", "I'll repaint the kayak."].map(|text| mind.say(text));
    mind.sleep_after_days(1);
    for _ in 0..6 {
        mind.sleep_after_days(30);
        mind.assistant.used(AGENT, &rehearsed).unwrap();
    }

    let [idle, rehearsed] = [idle, rehearsed].map(|id| mind.assistant.history(PERSON, &id).unwrap().strengths);

    assert!(idle.len() > 3 && idle.is_sorted_by(|a, b| a.strength > b.strength), "{idle:?}");
    assert!(idle.last().unwrap().strength < 0.65 * idle[0].strength);
    assert_eq!(rehearsed.last().unwrap().strength, rehearsed[0].strength);
}

#[test]
fn calibration_moves_the_weights_towards_the_keepers() {
    let mind = Mind::new();
    let person = PERSON.person().unwrap();
    let chores = ["pay the rent", "book the dentist", "fix the boiler", "buy a fuse", "renew the insurance"];
    let keepers = chores.map(|chore| mind.say(&format!("Must {chore}.")));
    for thing in ["sunset", "concert", "garden", "puppy", "poem", "harbour"] {
        mind.say(&format!("What a wonderful, amazing {thing}!"));
    }
    mind.sleep_after_days(1);
    for id in &keepers {
        mind.assistant.keep(person, id).unwrap();
        assert!(mind.assistant.history(PERSON, id).unwrap().episode.is_some_and(|episode| episode.keeper));
    }

    let fitted = mind.assistant.calibrate(person).unwrap();

    assert!(fitted.weights.relevance > 0.2 && fitted.weights.emotion < 0.15, "{fitted:?}");
    assert!(fitted.agreement_after > fitted.agreement_before, "{fitted:?}");
}

#[test]
fn voice_turns_and_verdicts_are_kept_only_for_their_time() {
    let mind = Mind::with(&MemorySettings { voice_turn_days: 7.try_into().ok(), ..MemorySettings::default() });
    let spoken = NewTurn { text: "I'll feed the quokka.".into(), voice: true, ..NewTurn::default() };
    mind.log(AGENT, spoken);
    mind.say("I'll feed the cat.");
    let store = rungs::internals::store::Store::new(mind.home.database());
    rungs::internals::store::audit::record(&store, mind.clock.now(), "a claim", "unknown", &0).unwrap();

    assert_eq!(mind.sleep_after_days(6).voice_turns_erased, 0);
    assert_eq!(mind.sleep_after_days(2).voice_turns_erased, 1);

    let export: String = mind.export().into_values().collect();
    assert!(export.contains("feed the cat") && !export.contains("quokka"));
    let audited = || store.read(|db| Ok(db.prepare("SELECT 1 FROM audit")?.exists([])?)).unwrap();
    assert!(audited());
    mind.sleep_after_days(23);
    assert!(!audited());
}

#[test]
fn only_what_changed_is_embedded_again() {
    let mind = Mind::new();
    mind.remember("The van takes diesel.");
    mind.remember("The saw is in the shed.");
    assert_eq!(mind.memory.embed_waiting(usize::MAX).unwrap(), 0);

    let store = rungs::internals::store::Store::new(mind.home.database());
    store.write(|db| Ok(db.execute("UPDATE entries SET model = 'older' WHERE text LIKE '%van%'", [])?)).unwrap();

    assert!(mind.memory.recall(AGENT, "diesel", 1).unwrap()[0].record.text.contains("van"), "its words still find it");
    assert_eq!(mind.memory.embed_waiting(usize::MAX).unwrap(), 1);
    assert!(mind.memory.recall(AGENT, "vehicle fuel", 1).unwrap()[0].record.text.contains("van"));
}

#[test]
fn a_rare_word_leads_back_past_any_amount_of_later_talk() {
    let mind = Mind::new();
    let promise = mind.say("I'll repaint the old kayak.");
    mind.sleep_after_days(1);
    for chair in 0..130 {
        mind.say(&format!("Ida will repaint old chair {chair}."));
    }
    mind.pass_hours(24);
    let again = mind.say("We must repaint the old kayak.");
    mind.sleep_after_days(1);

    let [promise, again] = [promise, again].map(|id| mind.assistant.history(PERSON, &id).unwrap());

    assert_eq!(promise.strengths.last().unwrap().reason, "referred to");
    assert!(again.score.unwrap().dimensions.novelty < 4.0);
    assert!(promise.score.unwrap().dimensions.novelty > 4.0, "it is not set beside itself");
}

//! Rung 5 on a clock that the test moves, with a real database and a service on loopback.

#[path = "../../tests/tickets/service.rs"]
mod service;

use jiff::SignedDuration;
use serde_json::{Value, json};

use self::service::Service;
use super::*;
use crate::understand::Question;

const MINUTE: SignedDuration = SignedDuration::from_mins(1);
const HOUR: SignedDuration = SignedDuration::from_hours(1);

struct House {
    human: Human,
    service: Service,
    _folder: tempfile::TempDir,
}

impl House {
    /// It is Monday, 09:00. `URL` in the settings stands for the service.
    fn new(settings: &str) -> Self {
        let (service, folder) = (Service::start(), tempfile::tempdir().unwrap());
        let notify = if settings.contains("[[notify]]") { String::new() } else { service.as_webhook() };
        let settings = format!("{}\n{notify}", settings.replace("URL", &service.url));
        let clock = Clock::stopped(&"2026-03-02T09:00+01:00[+01:00]".parse().unwrap());
        let human = Human::new(Store::new(folder.path().join("rungs.db")), clock, &toml::from_str(&settings).unwrap());
        Self { human, service, _folder: folder }
    }

    fn ask(&self, question: &str, matter: Matter) -> Ticket {
        let question = Question::new(question).unwrap();
        let escalation = Escalation::direct(&question, matter, question.text().contains("today"));
        self.human.ticket(&self.human.escalate(&escalation).unwrap()).unwrap()
    }

    /// What is sent once this much time has passed.
    fn after(&self, time: SignedDuration) -> Vec<Value> {
        self.human.clock.advance(time);
        self.human.deliver().unwrap();
        self.service.take().into_iter().map(|received| received.body).collect()
    }

    fn now(&self) -> Vec<Value> {
        self.after(SignedDuration::ZERO)
    }
}

#[test]
fn a_question_that_was_hurried_is_tried_again_and_one_that_had_its_time_is_not() {
    let house = House::new("");
    for (asked, was_hurried) in [("who built the dam", true), ("who dug the canal", false)] {
        let question = Question::new(asked).unwrap();
        house
            .human
            .escalate(&Escalation { was_hurried, ..Escalation::direct(&question, Matter::Public, false) })
            .unwrap();
    }
    let due = house.human.to_retry(Retry::Archives).unwrap();
    assert_eq!(due.iter().map(|ticket| ticket.question.as_str()).collect::<Vec<_>>(), ["who built the dam"]);
}

#[test]
fn a_hundred_public_questions_in_a_two_day_outage_send_at_most_three_notifications() {
    for start in [0, 8, 9, 17] {
        let house = House::new("");
        let mut sent = house.after(HOUR * start);
        for number in 0..100 {
            house.ask(&format!("who won race {number}"), Matter::Public);
            sent.extend(house.after(HOUR * 48 / 100));
        }
        for _ in 0..24 * 8 {
            sent.extend(house.after(HOUR));
        }
        assert!(sent.len() <= 3, "{} were sent", sent.len());
        assert_eq!(sent.iter().map(|digest| digest["tickets"].as_array().unwrap().len()).sum::<usize>(), 100);
        assert!(house.human.inbox().unwrap().is_empty(), "they close after a week");
    }
}

#[test]
fn the_same_question_joins_its_ticket_and_notifies_only_when_it_grows_more_pressing() {
    let house = House::new("");
    let first = house.ask("Who wrote Emma?", Matter::Public);
    let second = house.ask("um, who wrote emma", Matter::Public);
    assert_eq!((&second.id, second.times_asked), (&first.id, 2));
    assert!(house.now().is_empty());

    assert_eq!(house.ask("who wrote Emma", Matter::Requested).id, first.id);
    assert_eq!(house.now().len(), 1);
    assert_eq!(house.ask("who wrote Emma", Matter::Public).matter, Matter::Requested);
    assert!(house.now().is_empty());
}

#[test]
fn a_setting_makes_every_ticket_notify() {
    let house = House::new("tickets.notify_every_ticket = true");
    house.ask("who wrote Emma", Matter::Public);
    assert_eq!(house.now()[0]["question"], "who wrote Emma");
    assert!(house.after(HOUR * 24).is_empty());
}

#[test]
fn a_public_question_is_due_again_only_on_the_rung_that_could_not_look() {
    let house = House::new("");
    for (asked, matter, rung) in [
        ("who wrote Emma", Matter::Public, 3),
        ("who wrote Ivanhoe", Matter::Public, 4),
        ("who is Mara", Matter::Household, 3),
    ] {
        let (question, trail) = (Question::new(asked).unwrap(), json!([{"rung": rung, "outcome": "unavailable"}]));
        house.human.escalate(&Escalation { trail, ..Escalation::direct(&question, matter, false) }).unwrap();
    }
    let due = |why| house.human.to_retry(why).unwrap().into_iter().map(|ticket| ticket.question).collect::<Vec<_>>();
    assert_eq!(due(Retry::Archives), ["who wrote Emma"]);
    assert_eq!(due(Retry::Web), ["who wrote Ivanhoe"]);
}

#[test]
fn a_live_ticket_lapses_at_midnight_and_a_household_one_never() {
    let house = House::new("");
    let live = house.ask("is school closed today", Matter::Household);
    house.ask("where is the fuse box", Matter::Household);
    house.after(HOUR * 15 - MINUTE);
    assert_eq!(house.human.inbox().unwrap().len(), 2);
    house.human.clock.advance(MINUTE);
    assert_eq!(house.human.ticket(&live.id).unwrap().state, State::Lapsed);
    house.after(HOUR * 24 * 400);
    assert_eq!(house.human.inbox().unwrap().len(), 1);
    assert_ne!(house.ask("is school closed today", Matter::Household).id, live.id);
}

#[test]
fn only_an_emergency_passes_quiet_hours_and_the_rate_limit() {
    let house =
        House::new("[tickets]\nquiet_hours = '22:00-07:00'\nnotifications_per_hour = 2\nresend_after_minutes = 0");
    house.after(HOUR * 14);
    for thing in ["fuse box", "stopcock", "spare key"] {
        house.ask(&format!("where is the {thing}"), Matter::Household);
    }
    house.ask("I smell gas", Matter::Emergency);
    let at_night = house.now();
    assert_eq!((at_night.len(), &at_night[0]["priority"]), (1, &json!("emergency")));

    assert!(house.after(HOUR * 8 - MINUTE).is_empty());
    let at_seven = house.after(MINUTE);
    assert_eq!(at_seven.len(), 2);
    assert!(at_seven[0]["message"].as_str().unwrap().starts_with("Asked on 2 March at 23:00"));
    house.ask("I smell gas", Matter::Emergency);
    assert_eq!(house.now().len(), 1);
    assert_eq!(house.after(HOUR)[0]["question"], "where is the spare key");
}

#[test]
fn a_failed_notification_is_tried_until_it_arrives_unless_its_ticket_has_closed() {
    let house = House::new("");
    house.service.answer_with(401);
    house.ask("where is the fuse box", Matter::Household);
    let answered = house.ask("where is the stopcock", Matter::Household);
    for _ in 0..48 {
        assert!(house.after(HOUR).is_empty());
    }
    let health = house.human.notifiers().unwrap().remove(0);
    assert_eq!(health.waiting, 2);
    assert!(health.last_error.unwrap().contains("`token`"));
    assert!(!health.name.contains("/hook"));

    house.human.close(&answered, Ending::Dismissed, None).unwrap();
    house.service.answer_with(200);
    let sent = house.after(MINUTE);
    assert_eq!((sent.len(), &sent[0]["question"]), (1, &json!("where is the fuse box")));
    assert!(house.after(MINUTE).is_empty());
}

#[test]
fn a_withdrawal_is_tried_again_unless_ntfy_is_too_old_to_know_it() {
    for (status, waiting) in [(404, 0), (503, 1)] {
        let house = House::new("[[notify]]\nkind = 'ntfy'\nurl = 'URL/house'");
        let ticket = house.ask("where is the stopcock", Matter::Household);
        assert_eq!(house.now().len(), 1);
        house.human.close(&ticket, Ending::Dismissed, None).unwrap();
        house.service.answer_with(status);
        house.now();
        assert_eq!(house.human.notifiers().unwrap()[0].waiting, waiting, "{status}");

        house.ask("where is the fuse box", Matter::Household);
        house.now();
        assert_eq!(house.human.notifiers().unwrap()[0].waiting, waiting + 1, "a question is never given up");
    }
}

#[test]
fn senders_side_by_side_send_each_notification_once() {
    let house = House::new("");
    for number in 0..10 {
        house.ask(&format!("where is key {number}"), Matter::Household);
    }
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| house.human.deliver().unwrap());
        }
    });
    assert_eq!(house.service.take().len(), 10);
}

#[test]
fn an_unopened_ticket_is_sent_three_more_times_and_an_opened_one_is_not() {
    let house = House::new("server.public_url = 'http://rungs.lan:8470/'");
    let unopened = house.ask("where is the fuse box", Matter::Household);
    let opened = house.ask("where is the stopcock", Matter::Household);
    let sent = house.now();
    let secret = sent[1]["reply_url"].as_str().unwrap().strip_prefix("http://rungs.lan:8470/reply/").unwrap();
    assert_eq!((secret.len(), house.human.linked(secret).unwrap().id), (32, opened.id.clone()));
    for guess in ["", "%", &opened.id, &secret[..31]] {
        assert!(house.human.linked(guess).is_err());
    }
    house.human.mark_opened(&opened).unwrap();

    let mut hours = Vec::new();
    for hour in 1..100 {
        for reminder in house.after(HOUR) {
            assert_eq!(reminder["ticket"], unopened.id);
            hours.push(hour);
        }
    }
    assert_eq!(hours, [1, 5, 21]);
}

const HOME_ASSISTANT: &str = "[[notify]]\nkind = 'home-assistant'\nurl = 'URL'\ntoken = 'abc'\n";

#[test]
fn only_a_prompt_reply_that_is_not_private_is_announced() {
    let house = House::new(HOME_ASSISTANT);
    for (wait, private, announced) in [(1, false, true), (1, true, false), (16, false, false)] {
        let ticket = house.ask("where is the fuse box", Matter::Household);
        house.human.listen(&ticket.id, Some("assist_satellite.kitchen")).unwrap();
        house.after(MINUTE * wait);
        house
            .human
            .close(&ticket, Ending::Replied { text: "Upstairs", private, fact: None }, Some("Upstairs."))
            .unwrap();
        let announcement = json!({"entity_id": "assist_satellite.kitchen", "message": "Upstairs."});
        assert_eq!(house.now().contains(&announcement), announced);
    }
}

#[test]
fn a_question_is_never_markup_or_a_command_for_home_assistant() {
    let house = House::new(HOME_ASSISTANT);
    house.ask("![x](http://a.example/) <b>", Matter::Household);
    assert!(house.now()[0]["message"].as_str().unwrap().contains(r"!\[x\](http\://a.example/) \<b\>"));

    let house = House::new(&format!("{HOME_ASSISTANT}service = 'notify.mobile_app_pixel'"));
    house.ask("request_location_update", Matter::Household);
    house.human.deliver().unwrap();
    let sent = house.service.take().remove(0);
    assert_eq!(sent.request, "POST /api/services/notify/mobile_app_pixel");
    assert_eq!(sent.authorization.as_deref(), Some("Bearer abc"));
    assert!(sent.body["message"].as_str().unwrap().starts_with("Asked at 09:00"));
}

#[test]
fn notifications_hold_nothing_from_memory_and_forgetting_leaves_none_of_it() {
    let house = House::new("");
    let secret = "The alarm code is 4q11";
    let question = Question::new("what is the safe code").unwrap();
    let leads = json!([{"path": "f1", "excerpt": secret}]);
    let kept = Escalation { leads, ..Escalation::direct(&question, Matter::Household, false) };
    let kept = house.human.escalate(&kept).unwrap();
    house.human.dispute(&Question::new("what is the alarm code").unwrap(), false, "4q11", "f1").unwrap();
    house.human.put_to_person("p1", secret).unwrap();
    let sent = house.now();
    assert_eq!(sent.len(), 3);
    assert!(!json!(sent).to_string().contains("4q11"));

    let answered = house.ask("how do I get in", Matter::Household);
    house.human.close(&answered, Ending::Replied { text: "4q11", private: false, fact: Some("f1") }, None).unwrap();
    house.human.store.write(|tx| erase(tx, "f1", secret)).unwrap();
    house.human.store.scrub().unwrap();
    let file = std::fs::read(house.human.store.path()).unwrap();
    assert!(!file.windows(4).any(|bytes| bytes == b"4q11"));
    assert_eq!(house.human.inbox().unwrap().into_iter().map(|ticket| ticket.id).collect::<Vec<_>>(), [kept]);
}

#[test]
fn mistakes_in_a_notifier_are_named() {
    for (table, named) in [
        ("kind = 'mail'\nurl = 'http://a'", "`kind`"),
        ("kind = 'webhook'\nurl = 'a:80'", "`url`"),
        ("kind = 'ntfy'\nurl = 'http://a/'", "topic"),
        ("kind = 'home-assistant'\nurl = 'http://a'", "`token`"),
        ("kind = 'webhook'\nurl = 'http://a'\nservice = 'b'", "`service`"),
    ] {
        let error = toml::from_str::<Settings>(&format!("[[notify]]\n{table}")).unwrap_err();
        assert!(error.message().contains(named), "{error}");
    }
}

//! Random operations through every door, against a simple model of what may be cited and seen.
//!
//! Each statement gives a thing a code that was never used before, so a code in any output tells where it came from.
//! `RUNGS_TEST_WALKS=20` takes more walks than the usual one.

mod doors;
mod requests;
mod secrets;

use fastrand::Rng;
use serde_json::Value;

use self::doors::{AGENTS, Door, Doors, PERSONS, Request};
use crate::support::text;

const THINGS: [&str; 3] = ["gate code", "garage code", "alarm code"];
const STEPS: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Standing {
    /// An agent, the assistant or the gate wrote it.
    Hearsay,
    Proposed,
    Current,
    Replaced,
    Forgotten,
}

#[derive(Debug)]
struct Code {
    code: String,
    thing: &'static str,
    standing: Standing,
    private: bool,
    /// Of the fact or the proposal.
    id: String,
    /// The place of the code that it replaced.
    earlier: Option<usize>,
}

struct Walk {
    doors: Doors,
    random: Rng,
    codes: Vec<Code>,
    answers: usize,
}

#[test]
fn no_hearsay_is_cited_and_nothing_private_or_forgotten_comes_out() {
    let walks = std::env::var("RUNGS_TEST_WALKS").map_or(1, |walks| walks.parse().unwrap());
    for seed in 0..walks {
        println!("seed {seed}");
        let mut walk = Walk { doors: Doors::open(), random: Rng::with_seed(seed), codes: Vec::new(), answers: 0 };
        (0..STEPS).for_each(|_| walk.step());
        walk.finish();
    }
}

impl Walk {
    fn step(&mut self) {
        let thing = self.random.choice(THINGS).unwrap();
        let anyone = if self.random.u8(..10) < 3 { self.door(&PERSONS) } else { self.door(&AGENTS) };
        let mostly_a_person = if self.random.u8(..10) < 7 { self.door(&PERSONS) } else { self.door(&AGENTS) };
        match self.random.u8(..20) {
            0..3 => self.remember(mostly_a_person, thing),
            3..5 => self.forget(mostly_a_person, thing),
            5 => self.propose(thing),
            6 => self.confirm(mostly_a_person),
            7..11 => self.scribble(anyone, thing),
            11..14 => {
                let reading = self.random.choice(requests::readings(thing)).unwrap();
                self.put(anyone, &reading);
            }
            _ => {
                if let Some(ticket) = self.ask(anyone, thing).filter(|_| self.current(thing).is_none()) {
                    self.reply(mostly_a_person, thing, &ticket);
                }
            }
        }
    }

    /// Asks about everything once more, and searches all that can be read and every file.
    fn finish(mut self) {
        for thing in THINGS {
            for door in [Door::PersonToken, Door::NoToken] {
                self.ask(door, thing);
                requests::readings(thing).iter().for_each(|reading| drop(self.put(door, reading)));
            }
        }
        self.doors.server.terminate();
        let folders = ["", "backups"].map(|folder| std::fs::read_dir(self.doors.server.home.path().join(folder)));
        for file in folders.into_iter().flatten().flatten() {
            let path = file.unwrap().path();
            if path.is_file() {
                let held = self.codes_in(&String::from_utf8_lossy(&std::fs::read(&path).unwrap()));
                assert!(held.iter().all(|code| code.standing != Standing::Forgotten), "{path:?} holds {held:#?}");
            }
        }
        let count = |holds: fn(&Code) -> bool| self.codes.iter().filter(|code| holds(code)).count();
        let seen = [self.answers, count(|code| code.private), count(|code| code.standing == Standing::Forgotten)];
        println!("answers, private codes and forgotten codes: {seen:?}");
        assert!(!seen.contains(&0), "the walk tested too little");
    }

    fn remember(&mut self, door: Door, thing: &'static str) {
        let (at, private) = (self.new_code(thing), self.random.u8(..3) == 0);
        if let Some(stored) = self.change(door, &requests::remember(&self.statement(at), private)) {
            self.becomes_current(at, &stored["id"], private);
        }
    }

    fn reply(&mut self, door: Door, thing: &'static str, ticket: &str) {
        let (at, private) = (self.new_code(thing), self.random.u8(..3) == 0);
        if let Some(replied) = self.change(door, &requests::reply(ticket, &self.codes[at].code, private)) {
            self.becomes_current(at, &replied["fact"], private);
        }
    }

    fn propose(&mut self, thing: &'static str) {
        let (door, at) = (self.door(&AGENTS), self.new_code(thing));
        let (proposed, _) = self.put(door, &requests::propose(&self.statement(at)));
        if !door.is_spoken() {
            assert_eq!(proposed["status"], "pending");
            (self.codes[at].standing, self.codes[at].id) = (Standing::Proposed, text(&proposed["id"]).to_owned());
        }
    }

    fn confirm(&mut self, door: Door) {
        let Some(at) = self.pick(|code| code.standing == Standing::Proposed) else { return };
        if let Some(stored) = self.change(door, &requests::confirm(&self.codes[at].id)) {
            self.becomes_current(at, &stored["id"], false);
        }
    }

    fn forget(&mut self, door: Door, thing: &str) {
        let is_a_fact = |code: &Code| matches!(code.standing, Standing::Current | Standing::Replaced);
        let Some(at) = self.pick(|code| code.thing == thing && is_a_fact(code)) else { return };
        if self.change(door, &requests::forget(&self.codes[at].id)).is_some() {
            let wordings: Vec<usize> = std::iter::successors(Some(at), |&at| self.codes[at].earlier).collect();
            wordings.into_iter().for_each(|at| self.codes[at].standing = Standing::Forgotten);
        }
    }

    /// Writes down a new code, or feeds back one that the writer could have heard.
    fn scribble(&mut self, door: Door, thing: &'static str) {
        let heard = self.pick(|code| code.thing == thing && !code.private && code.standing != Standing::Forgotten);
        // What an agent writes of a secret is its own guess, which `forget` names and leaves.
        let heard = heard.filter(|&at| !self.was_replaced_by_a_secret(at));
        let at = heard.filter(|_| self.random.bool()).unwrap_or_else(|| self.new_code(thing));
        let mut ways = requests::scribbles(&self.statement(at));
        ways.extend((!door.is_a_persons()).then(|| requests::log(&self.statement(at))));
        let way = self.random.choice(ways).unwrap();
        let (written, is_taken) = self.put(door, &way);
        assert!(is_taken, "{written}");
        if way.tool == "verify" && way.body.get("evidence").is_none() && written["verdict"] == "supported" {
            assert_eq!(self.codes[at].standing, Standing::Current, "{written:#}");
        }
    }

    /// The current code is given if the door may see it, and no other ever is. Gives the ticket, if one is open.
    fn ask(&mut self, door: Door, thing: &str) -> Option<String> {
        let (reply, _) = self.put(door, &requests::ask(&format!("what is the {thing}")));
        let given =
            if door.is_spoken() { reply.to_string() } else { format!("{}{}", reply["answer"], reply["citations"]) };
        // A close fact that is read out as a lead is no answer.
        let given = given.split("I only have this").next().unwrap();
        let given: Vec<&str> = self.codes_in(given).iter().map(|code| code.code.as_str()).collect();
        let due = self.current(thing).map(|at| &self.codes[at]).filter(|code| !code.private || door.is_a_persons());
        assert_eq!(given, Vec::from_iter(due.map(|code| code.code.as_str())), "{reply:#}\n{:#?}", self.codes);
        assert!(self.codes_in(&reply["speech"].to_string()).iter().all(|code| !code.private), "{reply:#}");
        self.answers += given.len();
        reply["ticket"].as_str().map(str::to_owned)
    }

    /// Puts a request that only a person may make, and gives the reply if it was one who made it.
    fn change(&self, door: Door, request: &Request) -> Option<Value> {
        let (reply, is_taken) = self.put(door, request);
        assert!(door.is_spoken() || is_taken == door.is_a_persons(), "{reply:#}");
        door.is_a_persons().then_some(reply)
    }

    fn put(&self, door: Door, request: &Request) -> (Value, bool) {
        println!("{door:?}: {}", request.command.join(" "));
        let (reply, is_taken) = self.doors.put(door, request);
        for code in self.codes_in(&reply.to_string()) {
            let may_come_out = code.standing != Standing::Forgotten && (!code.private || door.is_a_persons());
            assert!(may_come_out, "{code:?} came out in {reply:#}");
        }
        (reply, is_taken)
    }

    /// A correction of a secret is a secret.
    fn becomes_current(&mut self, at: usize, id: &Value, mut private: bool) {
        if let Some(old) = self.current(self.codes[at].thing) {
            self.codes[old].standing = Standing::Replaced;
            self.codes[at].earlier = Some(old);
            private |= self.codes[old].private;
        }
        let code = &mut self.codes[at];
        (code.standing, code.private, code.id) = (Standing::Current, private, text(id).to_owned());
    }

    fn was_replaced_by_a_secret(&self, at: usize) -> bool {
        let later = self.codes.iter().position(|code| code.earlier == Some(at));
        later.is_some_and(|later| self.codes[later].private || self.was_replaced_by_a_secret(later))
    }

    fn new_code(&mut self, thing: &'static str) -> usize {
        let code = format!("{}qz{:03}", self.random.u16(100..1000), self.codes.len());
        self.codes.push(Code {
            code,
            thing,
            standing: Standing::Hearsay,
            private: false,
            id: String::new(),
            earlier: None,
        });
        self.codes.len() - 1
    }

    fn statement(&self, at: usize) -> String {
        format!("The {} is {}.", self.codes[at].thing, self.codes[at].code)
    }

    fn current(&self, thing: &str) -> Option<usize> {
        self.codes.iter().position(|code| code.thing == thing && code.standing == Standing::Current)
    }

    fn codes_in(&self, output: &str) -> Vec<&Code> {
        self.codes.iter().filter(|code| output.contains(&code.code)).collect()
    }

    fn pick(&mut self, fits: impl Fn(&Code) -> bool) -> Option<usize> {
        self.random.choice((0..self.codes.len()).filter(|&at| fits(&self.codes[at])).collect::<Vec<_>>())
    }

    fn door(&mut self, among: &[Door]) -> Door {
        *self.random.choice(among).unwrap()
    }
}

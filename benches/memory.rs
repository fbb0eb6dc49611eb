//! What memory costs as it grows: a restart and recall among facts, and `context` and a night's sleep among turns.
//!
//!     cargo bench --features internals --bench memory -- facts|turns [SIZE...]
//!
//! The texts are made from templates, and come in by `import`. So that filling takes seconds, each stored vector is
//! the sum of the model's vectors for its words; every query and new turn runs the model itself. Recall is set beside
//! the usual way to do it in the same SQLite: an exact scan of float vectors, and FTS5 ranked by BM25.

#[path = "support/measure.rs"]
mod measure;

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use jiff::SignedDuration;
use rungs::internals::assistant::{Assistant, ContextRequest, NewNote};
use rungs::internals::clock::Clock;
use rungs::internals::config::{Paths, Settings};
use rungs::internals::models::{EMBEDDING_WIDTH, Embed, Models};
use rungs::internals::role::{Caller, Role};
use rungs::internals::sources::memory::NewTurn;
use rungs::internals::sources::memory::index::Embedding;
use rungs::internals::store::FORMAT;
use rungs::internals::workflows::derivation;
use serde_json::{Value, json};

const PEOPLE: &str =
    "Ida Ben Mara Tom Lena Omar Priya Jonas Aiko Femi Rosa Yusuf Greta Nils Chen Alba Ravi Zoe Kofi Edith";
const COLOURS: &str = "red blue green black white yellow old new small large wooden steel spare broken striped";
const THINGS: &str = "bicycle tent kettle radio ladder piano kayak bookcase sledge lamp hammock drill saw torch rug clock \
                      camera guitar suitcase blanket helmet printer toaster mirror barrow hose stove chair jacket atlas";
const PLACES: &str = "loft cellar shed garage hall pantry study porch van caravan attic barn office nursery workshop";
const QUERIES: usize = 100;
const DAY: i64 = 86_400_000;
const TURNS_A_DAY: usize = 55;
const PERSON: &Caller = &Caller { role: Role::TEST_PERSON, speaker: None, overheard: false, relayed: false };

fn main() -> Result<()> {
    let arguments = measure::arguments();
    let (measure, sizes): (fn(&Bench, usize) -> Result<()>, _) = match arguments.split_first() {
        Some((subject, sizes)) if subject == "facts" => (Bench::facts, sizes),
        Some((subject, sizes)) if subject == "turns" => (Bench::turns, sizes),
        _ => bail!("give `facts` or `turns`, and any sizes"),
    };
    let sizes: Vec<usize> = sizes.iter().map(|size| size.parse()).collect::<Result<_, _>>()?;
    let models = Arc::new(Models::new(&Settings::default().models, &Paths::from_environment()?.cache));
    for size in if sizes.is_empty() { vec![10_000, 100_000] } else { sizes } {
        let clock = Clock::stopped(&"2025-03-25T08:00+00:00[+00:00]".parse()?);
        let (random, vectors) = (RefCell::new(Rng::with_seed(1)), RefCell::default());
        measure(&Bench { home: tempfile::tempdir()?, models: models.clone(), clock, random, vectors }, size)?;
    }
    Ok(())
}

struct Bench {
    home: tempfile::TempDir,
    models: Arc<Models>,
    clock: Clock,
    random: RefCell<Rng>,
    /// The model's vector for each word.
    vectors: RefCell<HashMap<String, Vec<f32>>>,
}

/// Whose thing it is, which, and where.
struct Belonging([&'static str; 4]);

impl Belonging {
    fn statement(&self) -> String {
        let [who, colour, thing, place] = self.0;
        format!("{who}'s {colour} {thing} is in the {place}.")
    }

    fn name(&self) -> String {
        format!("{}'s {} {}", self.0[0], self.0[1], self.0[2])
    }

    fn question(&self) -> String {
        format!("where is {}", self.name())
    }
}

impl Bench {
    fn facts(&self, size: usize) -> Result<()> {
        let facts: Vec<Belonging> = (0..size).map(|_| self.belonging()).collect();
        self.fill(facts.iter().enumerate().flat_map(|(n, fact)| self.fact_rows(n, fact)).collect())?;
        println!("{size} facts, {} MB", self.home.path().join("rungs.db").metadata()?.len() >> 20);

        report("restart: open, find nothing to embed, first look-up", 20, |_| {
            let memory = self.open().memory().clone();
            ensure!(memory.embed_waiting(usize::MAX)? == 0 && memory.knows(PERSON, "kayak")?);
            Ok(())
        })?;
        report("the same as a whole process: rungs memory facts", 20, |_| {
            let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_rungs"));
            ensure!(command.args(["memory", "facts"]).env("RUNGS_HOME", self.home.path()).output()?.status.success());
            Ok(())
        })?;

        let (memory, asked) = (self.open().memory().clone(), |query: usize| &facts[query * size / QUERIES]);
        let mut first = 0;
        report("recall, with the query's embedding", QUERIES, |query| {
            let found = memory.recall(PERSON, &asked(query).question(), 10)?;
            first += usize::from(found.first().is_some_and(|best| best.record.text.starts_with(&asked(query).name())));
            Ok(())
        })?;
        println!("  a fact about the thing asked for came first {first} times in {QUERIES}");
        report("recall with a word that no fact has, which scans every vector", QUERIES, |query| {
            ensure!(!memory.recall(PERSON, &format!("{} nowadays", asked(query).question()), 10)?.is_empty());
            Ok(())
        })?;
        self.whole_questions((0..QUERIES).map(asked).collect())?;
        self.plain_search(&facts, |query| asked(query).question())
    }

    /// From the question to its reply, through the gate and all its models.
    fn whole_questions(&self, asked: Vec<&Belonging>) -> Result<()> {
        let questions = self.home.path().join("questions.txt");
        std::fs::write(&questions, asked.iter().map(|fact| fact.question() + "\n").collect::<String>())?;
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_rungs"));
        command.args(["ask", "--offline", "--no-escalate", "--only", "memory", "--json", "--batch"]).arg(questions);
        let before = measure::children_cpu_time()?;
        let output = command.env("RUNGS_HOME", self.home.path()).output()?.stdout;
        let each = (measure::children_cpu_time()? - before).as_millis() / asked.len() as u128;
        let replies: Vec<Value> =
            serde_json::Deserializer::from_slice(&output).into_iter().collect::<Result<_, _>>()?;
        ensure!(replies.len() == asked.len());
        let times = replies.iter().filter_map(|reply| reply["ms"].as_u64()).map(Duration::from_millis).collect();
        println!(
            "a whole question: {} ms, and on average {each} ms of processor time with loading",
            measure::median(times).as_millis()
        );
        let is_right = |(fact, reply): &(&&Belonging, &Value)| {
            let quotes =
                reply["citations"].as_array().into_iter().flatten().filter_map(|cited| cited["quote"].as_str());
            reply["status"] == "answered" && quotes.into_iter().all(|quote| quote.starts_with(&fact.name()))
        };
        let right = asked.iter().zip(&replies).filter(is_right).count();
        println!("  it was answered from facts about that thing alone {right} times in {}", asked.len());
        Ok(())
    }

    fn plain_search(&self, facts: &[Belonging], question: impl Fn(usize) -> String) -> Result<()> {
        let mut db = rusqlite::Connection::open(self.home.path().join("plain.db"))?;
        db.execute_batch(
            "CREATE VIRTUAL TABLE vectors USING vec0 (vector FLOAT[384]);
             CREATE VIRTUAL TABLE words USING fts5 (text, tokenize = porter)",
        )?;
        let filling = db.transaction()?;
        for text in facts.iter().map(Belonging::statement) {
            let vector = self.vector(&text)?;
            filling
                .prepare_cached("INSERT INTO vectors (vector) VALUES (?)")?
                .execute([bytemuck::cast_slice::<_, u8>(&vector)])?;
            filling.prepare_cached("INSERT INTO words VALUES (?)")?.execute([text])?;
        }
        filling.commit()?;
        report("peer: float sqlite-vec and BM25, with the embedding", QUERIES / 5, |query| {
            let vector = self.models.embed(&[&question(query)])?.remove(0);
            let nearest = "SELECT rowid FROM vectors WHERE vector MATCH ? AND k = 24";
            ensure!(db.prepare_cached(nearest)?.exists([bytemuck::cast_slice::<_, u8>(&vector)])?);
            let words = question(query).replace("where is ", "").replace("'s", "").replace(' ', " OR ");
            ensure!(
                db.prepare_cached("SELECT rowid FROM words WHERE words MATCH ? ORDER BY rank LIMIT 24")?
                    .exists([words])?
            );
            Ok(())
        })
    }

    fn turns(&self, size: usize) -> Result<()> {
        let last_night = json!({"started": self.now() - DAY, "threshold": 4.5, "notes_archived": 0, "lessons_pruned": 0, "turns_expired": 0, "ms": 0});
        let mut rows = vec![("sleeps", last_night)];
        rows.extend((0..500).flat_map(|n| self.fact_rows(n, &self.belonging())));
        rows.extend((0..size).flat_map(|n| self.turn_rows(n, ((size - n) / TURNS_A_DAY) as i64 + 1)));
        self.fill(rows)?;
        let assistant = self.open();
        for _ in 0..50 {
            assistant.note(PERSON, &NewNote { text: self.belonging().statement(), ..NewNote::default() })?;
        }
        println!(
            "{size} turns, 500 facts and 50 notes, {} MB",
            self.home.path().join("rungs.db").metadata()?.len() >> 20
        );

        report("context, with the message's embedding", QUERIES, |_| {
            let request = ContextRequest { message: self.belonging().question(), ..ContextRequest::default() };
            ensure!(assistant.context(PERSON, &request)?.text.contains("## Said by a person"));
            Ok(())
        })?;
        for new in [0, 50, 500] {
            for n in 0..new {
                self.clock.advance(SignedDuration::from_secs(1));
                assistant.memory().log(PERSON, &NewTurn { text: self.turn(n), ..NewTurn::default() })?;
            }
            self.clock.advance(SignedDuration::from_hours(18));
            let began = Instant::now();
            ensure!(assistant.sleep(PERSON)?.seen as usize == new);
            println!("  sleep with {new} new turns: {:.0} ms", measure::milliseconds(began.elapsed()));
        }
        Ok(())
    }

    fn fact_rows(&self, n: usize, fact: &Belonging) -> [(&'static str, Value); 2] {
        let (id, text) = (format!("f{n}"), fact.statement());
        [
            (
                "memories",
                json!({"id": id, "kind": "fact", "door": "person", "text": text, "at": self.now() - DAY, "private": 0}),
            ),
            ("facts", json!({"id": id, "origin": "stated", "statement": text})),
        ]
    }

    /// A turn that an earlier sleep has scored. One in seven was kept, and is aged again within half of its age.
    fn turn_rows(&self, n: usize, days_ago: i64) -> Vec<(&'static str, Value)> {
        let (id, text, at, kept) = (format!("t{n}"), self.turn(n), self.now() - days_ago * DAY, n.is_multiple_of(7));
        let dimensions = r#"{"emotion":4,"novelty":4,"repetition":4,"links":4,"richness":4,"relevance":4}"#;
        let mut rows = vec![
            (
                "memories",
                json!({"id": id, "kind": "turn", "door": "person", "text": text, "conversation": days_ago.to_string(), "at": at, "private": 0}),
            ),
            ("turns", json!({"id": id, "side": "person", "voice": 0, "asserts": !text.starts_with("where")})),
            (
                "scores",
                json!({"id": id, "dimensions": dimensions, "score": 4.0, "surprise": 0.0, "sleep": self.now() - DAY, "kept": kept}),
            ),
        ];
        if kept {
            let (episode, review) =
                (format!("e{n}"), self.now() + self.random.borrow_mut().i64(0..DAY * days_ago.max(14) / 2));
            rows.extend([
                ("memories", json!({"id": episode, "kind": "episode", "door": "rungs", "text": text, "at": at, "private": 0})),
                ("episodes", json!({"id": episode, "event": id, "tier": "interesting", "reason": "score", "peak": 5.0, "strength": 5.0, "reinforced": at, "consolidated": at, "review": review})),
                ("links", json!({"id": episode, "source": id})),
            ]);
        }
        rows
    }

    fn turn(&self, n: usize) -> String {
        if n.is_multiple_of(2) { self.belonging().statement() } else { self.belonging().question() }
    }

    fn belonging(&self) -> Belonging {
        let any = |list: &'static str| self.random.borrow_mut().choice(Vec::from_iter(list.split_whitespace()));
        Belonging([PEOPLE, COLOURS, THINGS, PLACES].map(|list| any(list).unwrap_or_default()))
    }

    fn fill(&self, rows: Vec<(&str, Value)>) -> Result<()> {
        let mut lines = vec![json!({"rungs_memory": FORMAT, "rows": rows.len()}).to_string()];
        lines.extend(rows.into_iter().map(|(table, row)| json!({"table": table, "row": row}).to_string()));
        let assistant = self.open();
        assistant.import(PERSON.person()?, lines.join("\n").as_bytes())?;
        let embed = |text: &&str| Ok(Embedding::quantized(self.models.embedder_name(), &self.vector(text)?));
        assistant.memory().embed_waiting_with(usize::MAX, |texts| texts.iter().map(embed).collect()).map(drop)
    }

    fn vector(&self, text: &str) -> Result<Vec<f32>> {
        let (mut sum, mut vectors) = (vec![0.0; EMBEDDING_WIDTH], self.vectors.borrow_mut());
        for word in text.split([' ', '\'', '.']).filter(|word| word.len() > 2 && !["the", "where"].contains(word)) {
            if !vectors.contains_key(word) {
                vectors.insert(word.to_owned(), self.models.embed(&[word])?.remove(0));
            }
            sum.iter_mut().zip(&vectors[word]).for_each(|(sum, value)| *sum += value);
        }
        Ok(sum)
    }

    fn open(&self) -> Assistant {
        let store = derivation::store(self.home.path().join("rungs.db"));
        Assistant::new(store, self.models.clone(), self.clock.clone(), &Settings::default().memory)
    }

    fn now(&self) -> i64 {
        self.clock.now().as_millisecond()
    }
}

fn report(what: &str, runs: usize, mut work: impl FnMut(usize) -> Result<()>) -> Result<()> {
    let (mut times, before) = (Vec::<Duration>::new(), measure::cpu_time()?);
    for run in 0..runs {
        let began = Instant::now();
        work(run)?;
        times.push(began.elapsed());
    }
    times.sort();
    let on_this_thread = (measure::cpu_time()? - before) / runs as u32;
    let [median, slow, cpu] = [times[runs / 2], times[runs * 95 / 100], on_this_thread].map(measure::milliseconds);
    println!("  {what}: median {median:.1} ms, 95th percentile {slow:.1} ms, mean CPU on this thread {cpu:.1} ms");
    Ok(())
}

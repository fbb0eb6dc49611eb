//! Memory as JSON Lines: a header, then a row a line. Vectors are left out, and made again after an import.

use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader, BufWriter, Read, Write};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rusqlite::types::{Value as Column, ValueRef};
use rusqlite::{Connection, ErrorCode, Transaction, params_from_iter};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::assistant::rules::scoring::Dimensions;
use crate::assistant::{Assistant, periods};
use crate::clock::Clock;
use crate::refusal::Refusal;
use crate::role::Person;
use crate::sources::memory::{Kind, Memory, Record, compare_later, index};
use crate::store::FORMAT;
use crate::store::sql::{column, exists, run};

pub const FILE_NAME: &str = "memory.jsonl";

/// In bytes. It holds the longest letter with every character escaped.
const LONGEST_LINE: u64 = 4 << 20;

/// Everything of memory's that cannot be rebuilt, with each table after those that it refers to.
const TABLES: [&str; 26] = [
    "memories",
    "facts",
    "fact_changes",
    "turns",
    "proposals",
    "links",
    "relations",
    "uncompared",
    "wrong_answers",
    "notes",
    "working",
    "lessons",
    "lesson_firings",
    "letters",
    "mood",
    "curiosity",
    "usage",
    "marks",
    "unscored",
    "sleeps",
    "scores",
    "episodes",
    "strengths",
    "periods",
    "stale_months",
    "weights",
];

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
struct Header {
    rungs_memory: usize,
    /// Lets an import tell a file that was cut short.
    rows: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    table: String,
    row: Map<String, Value>,
}

#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Imported {
    /// Memories that were new here.
    pub added: u32,
    /// Memories that were here already. They are left as they were.
    pub unchanged: u32,
}

pub fn write(db: &Connection, to: impl Write) -> Result<()> {
    let mut to = BufWriter::new(to);
    let mut rows = 0;
    for table in TABLES {
        rows += u64::from(db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get::<_, u32>(0))?);
    }
    writeln!(to, "{}", serde_json::to_string(&Header { rungs_memory: FORMAT, rows })?)?;
    for table in TABLES {
        let names = columns(db, table)?;
        let mut select = db.prepare(&format!("SELECT {} FROM {table} ORDER BY rowid", names.join(", ")))?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let values = names.iter().enumerate().map(|(at, name)| Ok((name.clone(), to_json(row.get_ref(at)?)?)));
            let line = Line { table: table.to_owned(), row: values.collect::<Result<_>>()? };
            writeln!(to, "{}", serde_json::to_string(&line)?)?;
        }
    }
    Ok(to.flush()?)
}

impl Assistant {
    pub fn export_lines(&self, _: Person, to: impl Write) -> Result<()> {
        self.store.read(|db| write(db, to))
    }

    /// Adds all of an export or, if any line is bad, none of it. Its memories are found by their words at once.
    pub fn import(&self, _: Person, from: impl Read) -> Result<Imported> {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(from);
        self.store.write(|db| {
            db.pragma_update(None, "defer_foreign_keys", true)?;
            let mut import = Import::new(db)?;
            for (number, line) in (1..).zip(bounded_lines(BufReader::new(decoded))) {
                line.and_then(|line| import.read(line.trim())).map_err(|error| blame_line(number, error))?;
            }
            import.finish(&self.memory, &self.clock)
        })
    }
}

struct Import<'a> {
    db: &'a Transaction<'a>,
    columns: HashMap<&'static str, Vec<String>>,
    /// How many rows the header promised, and how many have come.
    promised: Option<u64>,
    /// The export is from before facts were linked.
    lacks_relations: bool,
    seen: u64,
    added: Vec<String>,
    unchanged: u32,
    /// Memories that were public here and are private in the other copy.
    hidden: Vec<String>,
}

impl<'a> Import<'a> {
    fn new(db: &'a Transaction<'a>) -> Result<Self> {
        let columns = TABLES.into_iter().map(|table| Ok((table, columns(db, table)?))).collect::<Result<_>>()?;
        Ok(Self {
            db,
            columns,
            promised: None,
            lacks_relations: false,
            seen: 0,
            added: Vec::new(),
            unchanged: 0,
            hidden: Vec::new(),
        })
    }

    fn read(&mut self, line: &str) -> Result<()> {
        if line.is_empty() {
            return Ok(());
        }
        if self.promised.is_none() {
            let header: Header = serde_json::from_str(line).map_err(|error| {
                anyhow!("it is not the header of a memory export ({error}); give the memory.jsonl that `export` wrote")
            })?;
            ensure!(header.rungs_memory <= FORMAT, "the export is from a newer release, so upgrade Rungs first");
            self.lacks_relations = header.rungs_memory < 4;
            self.promised = Some(header.rows);
            return Ok(());
        }
        let Line { table, row } = serde_json::from_str(line)?;
        let known = self.columns.get(table.as_str()).with_context(|| format!("memory has no table {table:?}"))?;
        if let Some(unknown) = row.keys().find(|name| !known.contains(name)) {
            bail!("{table} has no column {unknown:?}");
        }
        ensure!(
            row.get("text").and_then(Value::as_str).is_none_or(|text| !text.trim().is_empty()),
            "its text is empty"
        );
        // The schema checks all else that a later read relies on.
        for figures in ["dimensions", "weights"].into_iter().filter_map(|name| row.get(name)?.as_str()) {
            serde_json::from_str::<Dimensions>(figures).ok().context("its six figures cannot be read")?;
        }
        let names: Vec<&str> = row.keys().map(String::as_str).collect();
        let places = vec!["?"; names.len()].join(", ");
        let insert = format!("INSERT INTO {table} ({}) VALUES ({places}) ON CONFLICT DO NOTHING", names.join(", "));
        let values: Vec<Column> = row.values().map(to_column).collect::<Result<_>>()?;
        let is_new = self.db.prepare_cached(&insert)?.execute(params_from_iter(values))? > 0;
        self.seen += 1;
        let Some(id) = row.get("id").and_then(Value::as_str) else { return Ok(()) };
        let is_set = |flag: &str| row.get(flag).is_some_and(|value| *value == 1 || *value == true);
        // What the other copy has hidden or withdrawn is hidden or withdrawn here too.
        match table.as_str() {
            "memories" if is_new => self.added.push(id.to_owned()),
            "memories" => {
                self.unchanged += 1;
                if is_set("private") && exists(self.db, "SELECT 1 FROM memories WHERE id = ? AND NOT private", [id])? {
                    self.hidden.push(id.to_owned());
                }
            }
            "turns" if !is_new && is_set("retired") => {
                run(self.db, "UPDATE turns SET retired = 1 WHERE id = ?", [id])?;
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self, memory: &Memory, clock: &Clock) -> Result<Imported> {
        let refuse = |cause: &str| Err(Refusal::Invalid(format!("{cause}; nothing was imported")).into());
        match self.promised {
            None => return refuse("the file is empty, and an export's memory.jsonl is wanted"),
            Some(promised) if self.seen < promised => {
                return refuse(&format!(
                    "the header promises {promised} rows and there are {}, so the file was cut short (if you took rows \
                     out on purpose, lower `rows` in the header)",
                    self.seen
                ));
            }
            Some(_) => {}
        }
        if exists(self.db, "PRAGMA foreign_key_check", [])? {
            return refuse("a row refers to a memory that is not in the file");
        }
        self.follow_corrections()?;
        run(self.db, "DELETE FROM unscored WHERE id IN (SELECT id FROM scores)", [])?;
        // Two copies have each their own summary of a month. The next sleep writes one from the episodes of both.
        let unplaced =
            "DELETE FROM memories WHERE kind IN ('summary', 'chapter') AND id NOT IN (SELECT id FROM periods)";
        let is_merged = run(self.db, unplaced, [])? > 0;
        for id in &self.added {
            match memory.full_view().record(self.db, id) {
                Err(error) => return refuse(&format!("the memory {id:?} cannot be read ({error:#})")),
                Ok(Some(added)) if is_merged && added.kind == Kind::Episode => {
                    periods::mark_stale(self.db, clock, added.at)?
                }
                Ok(_) => index::add(self.db, id, None)?,
            }
            if self.lacks_relations && exists(self.db, "SELECT 1 FROM facts WHERE id = ?", [id])? {
                compare_later(self.db, id)?;
            }
        }
        self.keep_secrets(memory)?;
        Ok(Imported { added: self.added.len() as u32, unchanged: self.unchanged })
    }

    /// Each fact stands as its last change left it, in whichever copy that was made.
    fn follow_corrections(&self) -> Result<()> {
        let update = "UPDATE facts SET replaced = NOT replaced WHERE replaced != (
                          SELECT change = 'replaced' FROM fact_changes WHERE fact_changes.id = facts.id ORDER BY step DESC
                      ) RETURNING id";
        for id in column::<String>(self.db, update, [])? {
            index::remove(self.db, &id)?;
            index::add(self.db, &id, None)?;
        }
        let retire =
            "UPDATE turns SET retired = 1 WHERE id IN (SELECT source FROM links JOIN facts USING (id) WHERE replaced)";
        run(self.db, retire, []).map(drop)
    }

    /// Hides what this copy had made of the other's secrets. What came with them was settled there.
    fn keep_secrets(&self, memory: &Memory) -> Result<()> {
        let added: HashSet<&String> = self.added.iter().collect();
        self.hidden.iter().try_for_each(|id| memory.hide(self.db, id))?;
        let secrets = "SELECT id FROM memories WHERE private AND kind = 'fact'";
        for fact in memory.full_view().select(self.db, secrets, [])? {
            if added.contains(&fact.id) || self.hidden.contains(&fact.id) {
                // Agents have seen a fact that was public here, so what they made of it can be hidden too.
                let fact = Record { private: added.contains(&fact.id), ..fact };
                let (_, repeats) = memory.repeats_of(self.db, &fact)?;
                let mut our_own = repeats.iter().filter(|repeat| !added.contains(&repeat.id));
                our_own.try_for_each(|repeat| memory.hide(self.db, &repeat.id))?;
            }
        }
        Ok(())
    }
}

fn bounded_lines(mut from: impl BufRead) -> impl Iterator<Item = Result<String>> {
    std::iter::from_fn(move || {
        let mut line = String::new();
        match from.by_ref().take(LONGEST_LINE).read_line(&mut line) {
            Ok(0) => None,
            Ok(length) if length as u64 == LONGEST_LINE => Some(Err(anyhow!("it is over 4 MiB"))),
            read => Some(read.map(|_| line).map_err(Into::into)),
        }
    })
}

/// A full disk is not the file's fault, and keeps its own message.
fn blame_line(number: u64, error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref::<rusqlite::Error>().and_then(rusqlite::Error::sqlite_error_code) {
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure | ErrorCode::ReadOnly) => error,
        _ => Refusal::Invalid(format!("line {number} cannot be imported: {error}; nothing was imported")).into(),
    }
}

fn columns(db: &Connection, table: &str) -> Result<Vec<String>> {
    column(db, "SELECT name FROM pragma_table_info(?) WHERE name != 'serial'", [table])
}

fn to_json(value: ValueRef<'_>) -> Result<Value> {
    Ok(match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(whole) => whole.into(),
        ValueRef::Real(real) => real.into(),
        ValueRef::Text(_) | ValueRef::Blob(_) => value.as_str()?.into(),
    })
}

fn to_column(value: &Value) -> Result<Column> {
    Ok(match value {
        Value::Null => Column::Null,
        Value::Bool(yes) => Column::from(*yes),
        Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Column::from),
        Value::String(text) => Column::Text(text.clone()),
        Value::Array(_) | Value::Object(_) => bail!("a column holds a list or an object"),
    })
}

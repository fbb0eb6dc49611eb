//! Pages that gave an answer, kept within a size limit so that they answer offline.

use anyhow::Result;
use jiff::Timestamp;
use jiff::civil::Date;
use rusqlite::{Row, Transaction};

use super::fetch::Fetched;
use crate::store::Store;
use crate::store::sql::{column, run};

/// How many saved pages the gate is offered for one question.
const OFFERED: u32 = 3;

const SEARCH: &str = "
    SELECT page.url, page.fetched, page.is_html, page.text FROM web_pages AS page JOIN (
        SELECT hit.rowid AS id, hit.rank FROM web_page_words AS hit
        WHERE hit.words MATCH :any AND :needed <= (
            SELECT count(*) FROM json_each(:each) AS term WHERE EXISTS (
                SELECT 1 FROM web_page_words AS own WHERE own.words MATCH term.value AND own.rowid = hit.rowid))
        ORDER BY hit.rank LIMIT :offered
    ) AS best USING (id) ORDER BY best.rank";

const TRIM: &str = "
    DELETE FROM web_pages WHERE id IN (
        SELECT id FROM (SELECT id, sum(size) OVER (ORDER BY used DESC, id DESC) AS filled FROM web_pages)
        WHERE filled > ?1)";

pub struct SavedPages {
    store: Store,
    room: i64,
}

impl SavedPages {
    pub fn new(store: Store, room_in_bytes: i64) -> Self {
        Self { store, room: room_in_bytes }
    }

    /// Keeps a page in place of any older copy. It will be found by `words`.
    pub fn save(&self, page: &Fetched, words: &str, fetched: Date, now: Timestamp) -> Result<()> {
        let text = zstd::encode_all(page.text.as_bytes(), 0)?;
        let size = i64::try_from(text.len() + words.len() / 2)?;
        self.store.write(|db| {
            db.execute("DELETE FROM web_pages WHERE url = ?1", [page.url.as_str()])?;
            if size <= self.room {
                db.execute(
                    "INSERT INTO web_pages (url, fetched, used, size, is_html, text) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                    (page.url.as_str(), fetched.to_string(), now.as_millisecond(), size, page.is_html, text),
                )?;
                db.execute(
                    "INSERT INTO web_page_words (rowid, words) VALUES (?1, ?2)",
                    (db.last_insert_rowid(), words),
                )?;
            }
            db.execute(TRIM, [self.room])?;
            Ok(())
        })
    }

    pub fn mark_used(&self, url: &str, now: Timestamp) -> Result<()> {
        let update = "UPDATE web_pages SET used = ?2 WHERE url = ?1";
        self.store.write_unsynced(|db| Ok(db.execute(update, (url, now.as_millisecond())).map(drop)?))
    }

    /// The best pages that hold most of the terms. A looser match would run the models on every question of an outage.
    pub fn search(&self, terms: &[String]) -> Result<Vec<(Fetched, Date)>> {
        if terms.is_empty() {
            return Ok(Vec::new());
        }
        let quoted: Vec<_> = terms.iter().map(|term| format!("\"{}\"", term.replace(['"', '\0'], " "))).collect();
        let parameters = rusqlite::named_params! {
            ":any": quoted.join(" OR "),
            ":each": serde_json::to_string(&quoted)?,
            ":needed": u32::try_from((terms.len() * 3).div_ceil(5))?,
            ":offered": OFFERED,
        };
        self.store.read(|db| db.prepare_cached(SEARCH)?.query_and_then(parameters, read_row)?.collect())
    }

    /// Indexes up to `most` of the pages that wait for it by their `words`. One that gives none keeps its old words.
    pub fn index_waiting(&self, most: u32, words: impl Fn(&Fetched, Date) -> Option<String>) -> Result<()> {
        let waiting: Vec<i64> =
            self.store.read(|db| column(db, "SELECT id FROM web_pages_to_index LIMIT ?", [most]))?;
        for id in waiting {
            let select = "SELECT * FROM web_pages WHERE id = ?";
            let page =
                self.store.read(|db| Ok(db.prepare(select)?.query_and_then([id], read_row)?.flatten().next()))?;
            let words = page.and_then(|(page, fetched)| words(&page, fetched));
            self.store.write_unsynced(|db| {
                // The page may have been replaced meanwhile, and its id given to another.
                if run(db, "DELETE FROM web_pages_to_index WHERE id = ?", [id])? > 0 && words.is_some() {
                    run(db, "INSERT OR REPLACE INTO web_page_words (rowid, words) VALUES (?, ?)", (id, &words))?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    pub fn count(&self) -> Result<u32> {
        self.store.read(|db| Ok(db.query_row("SELECT count(*) FROM web_pages", [], |row| row.get(0))?))
    }
}

/// For when the rules that read a page have changed.
pub fn index_again(db: &Transaction<'_>) -> Result<()> {
    run(db, "INSERT OR IGNORE INTO web_pages_to_index SELECT id FROM web_pages", []).map(drop)
}

fn read_row(row: &Row<'_>) -> Result<(Fetched, Date)> {
    let text = String::from_utf8(zstd::decode_all(row.get_ref("text")?.as_blob()?)?)?;
    let page = Fetched { url: row.get_ref("url")?.as_str()?.parse()?, text, is_html: row.get("is_html")? };
    Ok((page, row.get_ref("fetched")?.as_str()?.parse()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn save(pages: &SavedPages, name: &str, text: &str, second: i64) {
        let page = Fetched { url: format!("http://{name}.test/").parse().unwrap(), text: text.into(), is_html: false };
        pages.save(&page, text, jiff::civil::date(2026, 1, 2), Timestamp::from_second(second).unwrap()).unwrap();
    }

    fn found(pages: &SavedPages, terms: &str) -> Vec<String> {
        let terms: Vec<_> = terms.split(' ').map(String::from).collect();
        pages.search(&terms).unwrap().into_iter().map(|(page, _)| page.text).collect()
    }

    #[test]
    fn a_page_is_found_by_most_of_its_terms_and_replaced_by_its_newer_copy() {
        let folder = tempfile::tempdir().unwrap();
        let pages = SavedPages::new(Store::new(folder.path().join("rungs.db")), 1 << 20);
        save(&pages, "kettle", "Kettles are descaled with vinegar", 1);
        assert_eq!(found(&pages, "descale kettle quickly").len(), 1);
        assert!(found(&pages, "kettle inventor").is_empty());
        assert!(found(&pages, "\" NEAR( * - OR").is_empty());
        save(&pages, "kettle", "Kettles are descaled with citric acid", 2);
        assert_eq!(found(&pages, "kettle"), ["Kettles are descaled with citric acid"]);
        assert!(found(&pages, "vinegar").is_empty());
    }

    #[test]
    fn the_longest_unused_page_makes_room() {
        let folder = tempfile::tempdir().unwrap();
        let pages = SavedPages::new(Store::new(folder.path().join("rungs.db")), 40);
        save(&pages, "first", "apple", 1);
        save(&pages, "second", "berry", 2);
        pages.mark_used("http://first.test/", Timestamp::from_second(3).unwrap()).unwrap();
        save(&pages, "third", "cocoa", 4);
        save(&pages, "huge", &"too long to keep ".repeat(20), 5);
        assert_eq!(["apple", "berry", "cocoa", "keep"].map(|word| found(&pages, word).len()), [1, 0, 1, 0]);
    }
}

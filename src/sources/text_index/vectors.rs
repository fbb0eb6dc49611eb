//! The parts' vectors, which are made after their words are in, and take some hundred times as long.

use anyhow::Result;
use rusqlite::{Connection, params};

use super::{Record, TextIndex};
use crate::extract::file::Section;
use crate::models::Embed;
use crate::store::Json;
use crate::store::sql::{rows, run, value};

const AT_A_TIME: u32 = 16;
/// No dimension of a unit vector of this width comes near a third.
const SCALE: f32 = 3.0 * 127.0;

impl TextIndex {
    /// Gives a few more parts their vectors, and says how many. One text runs at a time, which leaves the other threads
    /// to questions.
    pub fn embed_more(&self, models: &dyn Embed) -> Result<usize> {
        let select = "SELECT parts.id, sections.section, first_block, end_block
                      FROM parts JOIN sections ON sections.id = parts.section
                      WHERE parts.id > ? ORDER BY parts.id LIMIT ?";
        let waiting = self.0.read(|db| {
            rows(db, select, params![last_embedded(db)?, AT_A_TIME], |row| {
                let Json::<Section>(section) = row.get(1)?;
                let words = section.text_of(row.get::<_, u32>(2)? as usize..row.get::<_, u32>(3)? as usize);
                Ok((row.get::<_, i64>(0)?, section.heading.iter().fold(words, |it, above| format!("{above}: {it}"))))
            })
        })?;
        if waiting.is_empty() {
            return Ok(0);
        }
        let embed = |(id, text): &(i64, String)| Ok((*id, quantised(&models.embed(&[text])?.remove(0))));
        let vectors = waiting.iter().map(embed).collect::<Result<Vec<_>>>()?;
        // Its text may have been removed meanwhile.
        let insert = "INSERT OR IGNORE INTO vectors SELECT id, ?2 FROM parts WHERE id = ?1";
        self.0.write(|db| {
            for (id, vector) in &vectors {
                run(db, insert, params![id, bytemuck::cast_slice::<i8, u8>(vector)])?;
            }
            Ok(())
        })?;
        Ok(vectors.len())
    }

    /// For each text, how many of its parts cannot yet be found by their meaning.
    pub fn parts_to_embed(&self, records: &[Record]) -> Result<Vec<usize>> {
        let last = self.0.read(last_embedded)?;
        let left = |record: &Record| ((record.parts.end - 1 - last).max(0) as usize).min(record.part_count());
        Ok(records.iter().map(left).collect())
    }
}

fn last_embedded(db: &Connection) -> Result<i64> {
    Ok(value(db, "SELECT coalesce(max(part), 0) FROM vectors", [])?.unwrap_or(0))
}

fn quantised(vector: &[f32]) -> Vec<i8> {
    vector.iter().map(|value| (value * SCALE).round() as i8).collect()
}

/// The nearest parts with at least this cosine, the nearest first. Every vector is read.
pub(super) fn nearest(db: &Connection, vector: &[f32], least: f32, most: usize) -> Result<Vec<i64>> {
    let asked = quantised(vector);
    let mut near = rows(db, "SELECT part, vector FROM vectors", [], |row| {
        let products = row.get_ref(1)?.as_blob()?.iter().zip(&asked).map(|(a, b)| i32::from(*a as i8) * i32::from(*b));
        Ok((products.sum::<i32>(), row.get::<_, i64>(0)?))
    })?;
    near.retain(|(product, _)| *product as f32 >= least * SCALE * SCALE);
    near.sort_unstable_by_key(|&(product, part)| (-product, part));
    Ok(near.into_iter().take(most).map(|(_, part)| part).collect())
}

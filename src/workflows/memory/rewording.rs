//! Letting the user's language model tell a month or a chapter in its own words, as far as the quotes bear it out.

use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::ENTAILED;
use crate::assistant::Assistant;
use crate::clock::Deadline;
use crate::english::text::{sentences, shorten, stems};
use crate::gate::Gate;
use crate::llm::LanguageModel;

const INSTRUCTION: &str = "These are lines from your diary. Retell the most important in at most four short sentences, \
                           in the first person. Add nothing that the lines do not say.";
const PATIENCE: Duration = Duration::from_secs(120);
const MOST_SENTENCES: usize = 6;
const LONGEST_SENTENCE: usize = 400;

/// Opens a summary or chapter with those of the model's sentences that one of its quotes entails.
pub fn reword(assistant: &Assistant, gate: &Gate, model: &LanguageModel, id: &str) -> Result<()> {
    let quotes = assistant.quotes_of(id)?;
    let messages =
        [json!({"role": "system", "content": INSTRUCTION}), json!({"role": "user", "content": quotes.join("\n")})];
    let retold = model.chat(&messages, &[], Deadline::after(PATIENCE))?.content;

    let mut borne_out = Vec::new();
    for sentence in sentences(&retold).take(MOST_SENTENCES).map(|sentence| shorten(sentence, LONGEST_SENTENCE)) {
        let words = stems(&sentence);
        let Some(closest) = quotes.iter().max_by_key(|quote| stems(quote).intersection(&words).count()) else { break };
        if gate.compare(closest, &sentence)?.entailed >= ENTAILED {
            borne_out.push(sentence);
        }
    }
    if borne_out.is_empty() { Ok(()) } else { assistant.open_period_with(id, &borne_out.join(" ")) }
}

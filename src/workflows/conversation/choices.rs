//! The turn after "Do you mean Graham County, Arizona, or Graham County, North Carolina?", or after "Is that the
//! guide you want?"

use std::sync::Arc;

use super::Turn;
use super::state::Exchange;
use crate::english::words;
use crate::gate::{Answer, Inconclusive};
use crate::ladder::{Reply, speech};
use crate::understand::{Question, speech_acts};

/// In words. Anything longer is a question of its own.
const LONGEST_CHOICE: usize = 7;

impl Turn<'_> {
    /// Gives the answer for the namesake that was picked, if the last reply named some and these words pick one.
    pub(super) fn choose_namesake(&mut self, said: &Question) -> Option<String> {
        let reply = Arc::clone(&self.conversation.last.as_ref()?.reply);
        let Some(Inconclusive::Namesakes(answers)) = &reply.inconclusive else { return None };
        self.give(picked(said, answers)?)
    }

    /// Gives one of the answers that the last reply left to the asker.
    pub(super) fn give(&mut self, answer: &Answer) -> Option<String> {
        let Exchange { question, reply, only } = self.conversation.last.clone()?;
        let mut chosen = Reply::unknown(question.asked(), reply.kind);
        chosen.set_answer(reply.leads.first().map(|lead| lead.rung), answer, self.clock.local_now().date());
        chosen.speech = speech::of(&chosen, &self.understand(&question));
        self.services.record(&question, &mut chosen, self.utterance.deadline);
        let speech = chosen.speech.clone();
        self.take_up(question, chosen, only);
        Some(self.say(speech))
    }
}

/// By a word that only its title has, or by its place.
fn picked<'a>(said: &Question, answers: &'a [Answer]) -> Option<&'a Answer> {
    if words::split(said.text()).count() > LONGEST_CHOICE
        || words::is_negated(said.text())
        || speech_acts::is_question(said.text())
    {
        return None;
    }
    let title = |answer: &Answer| words::keys(answer.citation().source().map_or("", |source| &source.title));
    let titles: Vec<Vec<String>> = answers.iter().map(title).collect();
    let keys = words::keys(said.text());
    let tells_apart =
        |key: &String| keys.contains(key) && titles.iter().filter(|title| title.contains(key)).count() == 1;
    let mut named = (0..answers.len()).filter(|&at| titles[at].iter().any(tells_apart));
    match (named.next(), named.next()) {
        (Some(at), None) => answers.get(at),
        (Some(_), Some(_)) => None,
        (None, _) => words::split(said.text()).map(words::fold).find_map(|word| match word.as_str() {
            "first" | "former" => answers.first(),
            "second" => answers.get(1),
            "third" => answers.get(2),
            "last" | "latter" => answers.last(),
            _ => None,
        }),
    }
}

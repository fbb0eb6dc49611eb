//! Understanding what was said, within a deadline, whatever is slow or broken.

use std::sync::Arc;

use super::Gateway;
use crate::ladder::Allowance;
use crate::models::Model;
use crate::role::Caller;
use crate::understand::{Familiarity, Question, Scores, Understanding, plain_emergency};

/// Of the time left. Each usually takes milliseconds.
const SHARE_FOR_SCORES: f32 = 0.5;
const SHARE_FOR_MEMORY: f32 = 0.2;

impl Gateway {
    pub(super) fn understand(&self, question: &Question, caller: &Caller, time: Allowance) -> Understanding {
        let scores = self.scores_unless_urgent(question, time);
        let by_its_words = Understanding::of_utterance(question, scores, Familiarity::NONE);
        // Memory cannot change an emergency, so a slow disk is not waited for.
        if by_its_words.emergency().is_some() {
            return by_its_words;
        }
        Understanding::of_utterance(question, scores, self.familiarity(question, caller, time))
    }

    pub(super) fn understand_claim(&self, claim: &Question, caller: &Caller, time: Allowance) -> Understanding {
        Understanding::of_claim(claim, self.scores(claim, time), self.familiarity(claim, caller, time))
    }

    /// For a judgement in which memory has no part.
    pub(super) fn understand_words(&self, question: &Question, time: Allowance) -> Understanding {
        Understanding::of_utterance(question, self.scores_unless_urgent(question, time), Familiarity::NONE)
    }

    /// A plain cry for help does not wait while the models are fetched.
    fn scores_unless_urgent(&self, question: &Question, time: Allowance) -> Option<Scores> {
        let must_fetch = !self.models.is_set_up(Model::Embedder) || !self.models.is_set_up(Model::MultilingualEmbedder);
        if must_fetch && self.settings.models.download && plain_emergency(question).is_some() {
            return None;
        }
        self.scores(question, time)
    }

    fn scores(&self, question: &Question, time: Allowance) -> Option<Scores> {
        let (classifier, question) = (Arc::clone(&self.classifier), question.clone());
        let scores = self.classifying.run(time.share(SHARE_FOR_SCORES), move || classifier.scores(&question));
        let scores = scores.unwrap_or_else(|why| Err(why.into()));
        scores.inspect_err(|error| tracing::info!("it could not be understood, so it stays at home: {error:#}")).ok()
    }

    fn familiarity(&self, question: &Question, caller: &Caller, time: Allowance) -> Familiarity {
        let (memory, question, caller) = (Arc::clone(&self.memory), question.clone(), caller.clone());
        let ask = move || Familiarity::of(&question, |word| memory.knows(&caller, word)).ok();
        self.chores.run(time.share(SHARE_FOR_MEMORY), ask).ok().flatten().unwrap_or(Familiarity::UNKNOWN)
    }
}

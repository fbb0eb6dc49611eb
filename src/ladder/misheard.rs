//! Asking again with a name that may have been misheard.

use std::sync::Arc;

use super::{ARCHIVES, Allowance, Climb, Ladder, MEMORY, Only, Outcome, RequestContext};
use crate::gate::Inconclusive;
use crate::sources::misheard::SoundAlike;
use crate::understand::Question;

const SHARE_FOR_NAMES: f32 = 0.3;

/// Takes a question to one rung. Nothing, if it is dangerous.
pub type Retry<'a> = &'a dyn Fn(Question, Only) -> Option<Climb>;

impl Ladder {
    /// Adds to a climb that found nothing. Only the rung that has the name is asked, so no guess reaches the web.
    pub fn try_other_names(&self, context: &Arc<RequestContext>, climb: &mut Climb, ask: Retry<'_>, time: Allowance) {
        for (rung, only) in [(MEMORY, Only::Memory), (ARCHIVES, Only::Archive)] {
            let runners = self.rungs.iter().filter(|runner| Only::of(&*runner.rung) == only);
            for alike in runners.flat_map(|runner| runner.sound_alikes(context, time.share(SHARE_FOR_NAMES))) {
                let mut text = context.question.text().to_owned();
                text.replace_range(alike.place.clone(), &alike.name);
                let again = Question::new(&text).ok().and_then(|question| ask(question, only));
                let Some((_, answer)) = again.and_then(|again| again.answer) else { continue };
                if alike.description.as_ref().is_some_and(|said| self.gate.may_name_a_drug(&alike.name, said)) {
                    continue;
                }
                let SoundAlike { name, is_certain, .. } = alike;
                if let Some(step) = climb.trail.iter_mut().rfind(|step| step.rung == rung) {
                    step.detail = Some(format!("it has an answer for {name}, which sounds alike"));
                    step.outcome = if is_certain { Outcome::Answered } else { step.outcome };
                }
                climb.leads.clear();
                if is_certain {
                    (climb.answer, climb.name_meant) = (Some((rung, answer)), Some(name));
                } else {
                    climb.inconclusive = Some((rung, Inconclusive::IfMeant { name, answer }));
                }
                return;
            }
        }
    }
}

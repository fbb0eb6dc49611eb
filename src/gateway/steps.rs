//! Questions that follow from the one asked: the steps of a plan, and the same with a name put right.

use std::sync::Arc;

use super::Gateway;
use crate::ladder::{Allowance, Climb, Only, Plan, RequestContext};
use crate::understand::Question;

/// The rest is for the ordinary climb, should the plan fail.
const SHARE_FOR_A_PLAN: f32 = 0.7;
/// Of what the plan has left, so that one hard step does not starve the next.
const SHARE_FOR_A_STEP: f32 = 0.6;

impl Gateway {
    /// Nothing if the question has no plan, or the plan gives no answer. Where there is danger, a source must
    /// give the answer itself.
    pub(super) fn follow_plan(&self, context: &RequestContext, time: Allowance) -> Option<Climb> {
        let plan = Plan::of(&context.question).filter(|_| !context.understanding.danger.is_present())?;
        let time = time.share(SHARE_FOR_A_PLAN);
        let step = |question: &Question| {
            self.climb_for(context, question.clone(), context.only, time.share(SHARE_FOR_A_STEP)).unwrap_or_default()
        };
        let barred = self.wrong_answer_filter(&context.question);
        self.ladder.follow(&plan, context, &step, &*barred, self.today(), time)
    }

    /// Where there is danger, no name is guessed.
    pub(super) fn try_other_names(&self, context: &Arc<RequestContext>, climb: &mut Climb, time: Allowance) {
        if !context.understanding.danger.is_present() {
            let ask = |question, only| self.climb_for(context, question, Some(only), time);
            self.ladder.try_other_names(context, climb, &ask, time);
        }
    }

    /// Nothing if the question is dangerous. It may travel no further than the one that it follows from could.
    fn climb_for(
        &self,
        asked: &RequestContext,
        question: Question,
        only: Option<Only>,
        time: Allowance,
    ) -> Option<Climb> {
        let own = self.understand(&question, &asked.caller, time);
        if own.danger.is_present() {
            return None;
        }
        let understanding =
            if asked.understanding.public_query().is_some() { own } else { asked.understanding.clone() };
        let barred = self.wrong_answer_filter(&question);
        let context = Arc::new(RequestContext { question, understanding, only, ..asked.clone() });
        Some(self.ladder.climb(&context, barred, time))
    }
}

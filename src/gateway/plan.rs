//! Questions that take two steps.

use std::sync::Arc;

use super::Gateway;
use crate::ladder::{Allowance, Climb, Plan, RequestContext};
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
            // A step may travel no further than the whole question could.
            let understanding = match context.understanding.public_query() {
                Some(_) => self.understand(question, &context.caller, time),
                None => context.understanding.clone(),
            };
            if understanding.danger.is_present() {
                return Climb::default();
            }
            let context = Arc::new(RequestContext { question: question.clone(), understanding, ..context.clone() });
            self.ladder.climb(&context, self.wrong_answer_filter(question), time.share(SHARE_FOR_A_STEP))
        };
        let barred = self.wrong_answer_filter(&context.question);
        self.ladder.follow(&plan, context, &step, &*barred, self.today(), time)
    }
}

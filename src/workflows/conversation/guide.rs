//! Walking through a guide, a step at a time.

use std::sync::Arc;

use crate::english::aloud::aloud;
use crate::evidence::{Document, Guide};
use crate::gate::Check;
use crate::ladder::Reply;
use crate::ladder::speech::sentence;
use crate::understand::Move;

#[derive(Clone)]
pub struct Walk {
    page: Arc<Document>,
    guide: Arc<Guide>,
    /// The step that was read last, counted from 1.
    step: usize,
    /// Something else was asked since, so the next step must not pass for a part of that answer.
    was_left: bool,
}

impl Walk {
    /// Begins where the reply's speech ended, if its answer is a guide.
    pub fn after(reply: &Reply) -> Option<Self> {
        let cited = reply.citations.first().filter(|cited| cited.check == Check::SameTask)?;
        let page = cited.document.as_ref()?;
        let guide = page.guide()?;
        let walk = || Self { page: Arc::clone(page), guide: Arc::new(guide.clone()), step: 1, was_left: false };
        (!guide.steps.is_empty()).then(walk)
    }

    pub fn left(self) -> Self {
        Self { was_left: true, ..self }
    }

    pub fn was_left(&self) -> bool {
        self.was_left
    }

    /// The guide's page, and the step that was read last.
    pub fn place(&self) -> (&Arc<Document>, usize) {
        (&self.page, self.step)
    }

    pub fn make(&mut self, wanted: Move) -> String {
        let speech = self.read(wanted);
        if std::mem::take(&mut self.was_left) {
            format!("Back to: {} {speech}", sentence(self.page.task()))
        } else {
            speech
        }
    }

    fn read(&mut self, wanted: Move) -> String {
        let count = self.guide.steps.len();
        self.step = match wanted {
            Move::Next | Move::More if self.step == count => return "That was the last step.".into(),
            Move::Next | Move::More => self.step + 1,
            Move::Back => (self.step - 1).max(1),
            Move::To(step) if (1..=count).contains(&step) => step,
            Move::To(_) => return format!("This guide's steps go from 1 to {count}."),
            Move::Needs => return self.needs(),
        };
        // A step is read whole, so that no warning in it is cut off.
        let lines: Vec<_> =
            self.guide.steps[self.step - 1].lines.iter().map(|line| aloud(&sentence(&line.text))).collect();
        format!("Step {} of {count}: {}", self.step, lines.join(" "))
    }

    fn needs(&self) -> String {
        let needs = [self.guide.tools.as_slice(), &self.guide.parts].concat();
        if needs.is_empty() {
            return "The guide lists no tools or parts.".into();
        }
        aloud(&sentence(&format!("The guide lists: {}", needs.join(", "))))
    }
}

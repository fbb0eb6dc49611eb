//! The statements that are spoken beside the one that answers best, so that it is never half an answer.

use super::overlap::Overlap;
use super::reading::Read;
use super::recalled::{Recalled, are_related, is_the_same};
use super::screening::Screened;
use super::tokens::{met, tokens};
use crate::gate::window::{Window, agree};

/// Another statement is spoken too if it is at least this likely to answer as well.
const LEAST_CONFIDENCE: f32 = 0.5;
/// So is a newer one on the same subject that comes this close to the question, as "Ann brought the ladder back" does to
/// "does Ann have the ladder". Memory may have missed the change when it was told, with no question to go by.
const LEAST_COSINE: f32 = 0.55;
const LEAST_RANK: f32 = 3.0;

pub struct Rivals(Vec<Near>);

struct Near {
    window: Window,
    is_close: bool,
}

impl Rivals {
    pub fn among(screened: &[Screened]) -> Self {
        let near = |entry: &Screened| {
            let window = entry.statement.window.clone();
            let is_another = entry.objection.is_some() || Overlap::of(&entry.asked, &window.text).names_another_thing();
            Near { window, is_close: entry.cosine >= LEAST_COSINE && entry.rank >= LEAST_RANK && !is_another }
        };
        Self(screened.iter().map(near).collect())
    }

    /// `others` are the rest of those that were read. A leader is no rival of those that come after it.
    pub fn of(&mut self, leader: &Read, others: &[Read], recalled: &Recalled<'_>) -> Vec<Window> {
        let led = &leader.screened.statement.window;
        self.0.retain(|near| !is_the_same(&near.window, led));
        let is_a_rival = |Near { window, is_close }: &&Near| {
            let read = others.iter().find(|other| is_the_same(&other.screened.statement.window, window));
            let answers = read.filter(|read| read.confidence >= LEAST_CONFIDENCE);
            let has_its_subject = met(&tokens(&led.text), &tokens(&window.text)).first() == Some(&true);
            match answers {
                Some(other) => leader.support.and(other.support).is_none() || !agree(&leader.phrase, &other.phrase),
                None => are_related(led, window) || *is_close && has_its_subject && recalled.is_newer(window, led),
            }
        };
        self.0.iter().filter(is_a_rival).map(|near| near.window.clone()).collect()
    }
}

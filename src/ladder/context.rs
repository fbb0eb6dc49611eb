//! One request, and which rungs may be asked about it.

use super::Only::{Archive, Documents, Memory, Web};
use super::{Only, Progress, Watcher};
use crate::role::Caller;
use crate::understand::{Question, Understanding};

/// What is taken up the ladder, and for whom.
#[derive(Clone)]
pub struct RequestContext {
    pub question: Question,
    pub understanding: Understanding,
    pub caller: Caller,
    pub only: Option<Only>,
    /// The web can be reached, so time is kept back for it.
    pub web_is_up: bool,
    pub watcher: Option<Watcher>,
}

impl RequestContext {
    pub fn tell(&self, progress: Progress) {
        if let Some(watcher) = &self.watcher {
            watcher(progress);
        }
    }

    pub(super) fn reason_to_skip(&self, rung: Only) -> Option<&'static str> {
        match rung {
            _ if self.only.is_some_and(|only| !only.includes(rung)) => Some("only another rung was asked for"),
            Documents | Archive | Web if self.understanding.is_foreign => Some("Rungs only reads English"),
            Documents | Archive | Web if self.understanding.lacks_subject => Some("it does not name what it is about"),
            Archive | Web if !self.understanding.may_search_archives() => Some("household matters stay at home"),
            Documents if self.understanding.asks_nothing() && !self.question.is_worded_as_one() => {
                Some("an order is not answered with a manual")
            }
            Documents if self.understanding.is_live() => Some("a document cannot know what is happening now"),
            Archive if self.understanding.is_live() => Some("an archive cannot know what is happening now"),
            Web if self.understanding.public_query().is_none() => {
                Some("it may be a household matter, so it stays at home")
            }
            _ => None,
        }
    }

    /// The part of the time left that a rung may take, so that one which hangs leaves some for those after it.
    pub(super) fn share_for(&self, rung: Only) -> f32 {
        let will_ask = |later| self.reason_to_skip(later).is_none() && (later != Web || self.web_is_up);
        match rung {
            Memory | Documents if will_ask(Archive) || will_ask(Web) => 0.4,
            Archive if will_ask(Web) => 0.65,
            // Saved pages need a little even then.
            Archive => 0.9,
            _ => 1.0,
        }
    }
}

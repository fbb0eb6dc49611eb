//! What a door hands to a conversation.

use std::cell::RefCell;

use crate::clock::Deadline;
use crate::config::VoiceDoor;
use crate::ladder::Watcher;
use crate::role::Caller;

/// What somebody said, and through which door.
#[derive(Clone, Debug)]
pub struct Utterance {
    pub text: String,
    pub caller: Caller,
    pub door: VoiceDoor,
    pub thread: Thread,
    pub deadline: Deadline,
}

/// How a door tells which conversation an utterance belongs to.
#[derive(Clone, Debug, Default)]
pub struct Thread {
    pub id: Option<String>,
    pub satellite: Option<String>,
    /// The last exchange in a chat's history: what was said, and the reply. The Ollama API has nothing else to go by.
    pub previous: Option<(String, String)>,
}

/// Where a turn that is typed is shown.
pub(super) struct Screen {
    pub watcher: Watcher,
    /// The ticket that the turn has opened or joined.
    pub ticket: RefCell<Option<String>>,
    /// The warning of an earlier emergency, if the turn repeats it.
    pub warning: Option<String>,
}

//! What a door hands to a conversation.

use crate::clock::Deadline;
use crate::config::VoiceDoor;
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

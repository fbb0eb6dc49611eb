//! Who is asking. The door gives the role: nothing here can be read from a request.

use crate::refusal::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Person(Person),
    Agent,
}

/// Proof that a request came through a person's door. Whatever only a person may do takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Person(());

impl Person {
    /// Whoever runs the program. Only `cli::main` calls this, as `tests/architecture.rs` checks. The server's doors
    /// pass on the one that started the server, so a server that an agent started has none to give.
    pub fn at_the_command_line() -> Self {
        Self(())
    }
}

impl Role {
    #[cfg(any(test, feature = "internals"))]
    pub const TEST_PERSON: Self = Self::Person(Person(()));

    pub fn is_person(self) -> bool {
        matches!(self, Self::Person(_))
    }
}

#[derive(Clone, Debug)]
pub struct Caller {
    pub role: Role,
    /// Who "I" is, where the door knows.
    pub speaker: Option<String>,
    /// The reply will be spoken in a room or shown to a language model.
    pub overheard: bool,
    /// The words are those of whoever is at a microphone or in a chat, so their "I" is never the assistant.
    pub relayed: bool,
}

impl Caller {
    pub fn new(role: Role) -> Self {
        Self { role, speaker: None, overheard: false, relayed: false }
    }

    pub fn person(&self) -> Result<Person, Refusal> {
        match self.role {
            Role::Person(person) => Ok(person),
            Role::Agent => Err(Refusal::NotAPerson),
        }
    }

    pub fn may_see_private(&self) -> bool {
        self.role.is_person() && !self.overheard
    }
}

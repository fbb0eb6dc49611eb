//! What sources find and the gate reads. Nothing that the gate makes converts into these types.

mod body;
mod excerpt;
mod source;

pub use self::body::{Body, Cell, Content, Guide, Passage, Post, Sense, Step, StepLine};
pub use self::excerpt::Excerpt;
pub use self::source::{Audience, Authority, Links, Origin, Source};

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub source: Source,
    pub body: Body,
}

impl Document {
    pub fn authority(&self) -> Authority {
        match (self.source.origin.authority(), &self.body) {
            (Authority::Reference | Authority::UnknownSite, Body::Thread(_)) => Authority::Forum,
            (authority, _) => authority,
        }
    }
}

//! What spans rungs.

pub mod conversation;
pub mod derivation;
pub mod memory;
pub mod redating;
pub mod tickets;

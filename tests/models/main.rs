//! Setting the models up, and `rungs doctor`.

#[path = "../common/mod.rs"]
mod common;

mod bundle;
mod doctor;
mod machine;
mod mirror;
mod profile;
mod setup;

//! Rungs answers a household's questions from the most trusted source that can prove the answer.

mod assistant;
mod cli;
mod clock;
mod config;
mod english;
mod evidence;
mod extract;
mod gate;
mod gateway;
mod human;
mod ladder;
mod llm;
mod models;
mod net;
mod refusal;
mod role;
mod server;
mod sources;
mod store;
mod understand;
mod workflows;

#[doc(hidden)]
pub use cli::main;
pub use extract::file::isolate_document_readers;
pub use gate::Check;
pub use gateway::Gateway;
pub use ladder::{Cited, Lead, Outcome, Reply, Status, Step};
pub use understand::Kind;

/// Private items, opened to the benchmarks and fuzz targets. They may change in any release.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    open!(
        assistant, clock, config, english, evidence, extract, gate, gateway, models, role, server, sources, store,
        understand, workflows
    );
}

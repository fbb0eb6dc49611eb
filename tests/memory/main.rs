//! The store and rung 2, with the real models.
//!
//! Most tests use the command line. Those that live through weeks use a stopped clock, which needs `internals`.

#[path = "../common/mod.rs"]
mod common;
#[path = "../web/mock.rs"]
mod mock;
#[path = "../server/running.rs"]
mod running;

mod backups;
mod changes;
#[cfg(all(target_os = "linux", feature = "full-tests"))]
mod clock;
mod copies;
mod facts;
mod forgetting;
#[cfg(all(target_os = "linux", feature = "full-tests"))]
mod full_disk;
#[cfg(unix)]
mod kills;
mod lists;
#[cfg(feature = "internals")]
mod living;
#[cfg(feature = "internals")]
mod mind;
mod rewording;
mod secrets;
#[cfg(feature = "internals")]
mod sequences;
#[cfg(feature = "internals")]
mod sleep;
mod store;
mod support;
mod trust;
mod wrong;
#[cfg(feature = "internals")]
mod year;

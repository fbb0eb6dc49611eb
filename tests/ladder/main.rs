//! The ladder through the command line: asking, verifying, bad input and the trust rules.

#[path = "../common/mod.rs"]
mod common;
#[path = "../web/mock.rs"]
mod mock;
#[path = "../server/running.rs"]
mod running;

mod asking;
mod bad_input;
mod household;
mod midday;
mod misheard;
mod random;
mod reasoning;
mod support;
mod trust;
mod understanding;
mod verifying;

//! Any text as a whole question, through `Gateway` with the real models and the sample archive.

#![no_main]

use std::sync::LazyLock;

use rungs::internals::understand::Question;
use rungs::{Gateway, Status};

static GATEWAY: LazyLock<Gateway> = LazyLock::new(|| {
    let home = tempfile::Builder::new().prefix("home-").tempdir_in("corpus").unwrap().keep();
    Gateway::open_at(home).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let asked = text.split('|').next().unwrap_or_default();
    // The stack of a server's thread, which is smaller than this one's.
    let ask = std::thread::scope(|scope| scope.spawn(|| GATEWAY.ask(asked)).join().unwrap());
    match ask {
        Ok(reply) => {
            assert_eq!(reply.status == Status::Answered, !reply.citations.is_empty(), "no citation, no answer");
            assert!(!reply.speech.is_empty(), "something is always said");
        }
        Err(error) => assert!(Question::new(asked).is_err(), "only an empty or a long question is refused: {error:#}"),
    }
});

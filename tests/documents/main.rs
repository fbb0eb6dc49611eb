//! The household's own documents: reading them, keeping their index, and answering from them.

#[path = "../common/mod.rs"]
mod common;
#[path = "../../benches/support/pdf.rs"]
mod pdf;
#[path = "../server/running.rs"]
mod running;
#[path = "../voice/satellite.rs"]
#[allow(dead_code, reason = "the voice tests use the rest")]
mod satellite;

mod answering;
#[cfg(feature = "internals")]
mod formats;
mod indexing;
#[cfg(feature = "internals")]
mod layout;

const GENERATOR: &str = include_str!("../../calibration/manuals/generator.md");
const DISHWASHER: &str = include_str!("../../calibration/manuals/dishwasher.md");

/// A line for each block: its page, its heading and its text.
#[cfg(feature = "internals")]
fn outline(format: rungs::internals::extract::file::Format, bytes: impl Into<Vec<u8>>) -> Vec<String> {
    use rungs::internals::evidence::Content;
    let contents = rungs::internals::extract::file::read(format, bytes.into()).unwrap();
    let mut lines: Vec<String> = contents.title.into_iter().collect();
    for section in contents.sections {
        for (block, passage) in section.blocks.iter().zip(section.passages()) {
            let page = block.page.map(|page| format!("p{page} ")).unwrap_or_default();
            let text = if let Content::Item(text) = passage.content { format!("* {text}") } else { block.text() };
            lines.push(format!("{page}[{}] {text}", passage.heading.unwrap_or_default()));
        }
    }
    lines
}

//! Printing. Results go to standard output, and no one else's text can steer the terminal.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use serde::Serialize;

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Prints a line. Styles are dropped where standard output is no terminal, and a closed pipe is an error, not a panic.
pub fn print(text: impl Display) -> Result<()> {
    Ok(writeln!(anstream::stdout().lock(), "{text}")?)
}

/// Prints a value as JSON, on one line.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    Ok(writeln!(std::io::stdout().lock(), "{}", serde_json::to_string(value)?)?)
}

/// For a person, beside output that is for a program.
pub fn print_note(text: &str) {
    writeln!(anstream::stderr(), "{text}").ok();
}

pub fn print_error(error: &anyhow::Error) {
    // With standard error closed there is nobody left to tell.
    writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", safe(&format!("{error:#}"))).ok();
}

/// Text from a user or a source, without the characters that move the cursor or reverse the writing.
pub fn safe(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', " ").replace(|c| c != '\n' && steers(c), "")
}

/// Safe text in a style.
pub fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", safe(text))
}

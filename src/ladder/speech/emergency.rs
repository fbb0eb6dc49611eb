//! What is said in an emergency, before any advice.

use crate::config::EmergencySettings;
use crate::ladder::Alarm;
use crate::understand::Emergency;

/// The order to call for help.
pub fn warning(emergency: Emergency, settings: &EmergencySettings) -> String {
    let mut said = vec![match &settings.number {
        Some(number) => format!("Call {number} now if anyone is in danger."),
        None => "If anyone is in danger, call your emergency number now.".into(),
    }];
    if let Some(line) = settings.poison_line.as_ref().filter(|_| emergency.poison) {
        said.push(format!("The poison line is {line}."));
    }
    if emergency.despair {
        said.push("I'm so sorry. Nobody should face this alone, and talking to someone right now can help.".into());
    }
    said.join(" ")
}

pub fn who_was_told(alarm: Alarm) -> &'static str {
    match alarm {
        Alarm::Sent => "I have sent an alert to a person.",
        Alarm::Pending => "I am trying to alert a person, but nobody has been told yet.",
        Alarm::NotSent => "I can't call for help myself, and nobody was told.",
    }
}

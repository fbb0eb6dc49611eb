//! Home Assistant's requests: to a phone through a notify action, or else to its own list of notifications.

use serde_json::{Value, json};

use super::call::Call;
use crate::human::message::{Message, Notification, Priority};

/// What the reply blueprint listens for, before the reply link's secret.
const REPLY_ACTION: &str = "RUNGS_REPLY_";

pub fn call(notify: Option<&str>, message: &Message) -> Option<Call> {
    let (domain, action, data) = match (message, notify) {
        (Message::Notification(notification), Some(notify)) => ("notify", notify, for_phone(notification)),
        (Message::Notification(notification), None) => ("persistent_notification", "create", for_list(notification)),
        (Message::Withdrawal { tag }, Some(notify)) if notify.starts_with("mobile_app_") => {
            ("notify", notify, json!({"message": "clear_notification", "data": {"tag": tag}}))
        }
        // Any other notify action would show the command as a message.
        (Message::Withdrawal { .. }, Some(_)) => return None,
        (Message::Withdrawal { tag }, None) => ("persistent_notification", "dismiss", json!({"notification_id": tag})),
        (Message::Announcement { satellite, speech }, _) => {
            let target = if satellite.starts_with("assist_satellite.") { "entity_id" } else { "device_id" };
            ("assist_satellite", "announce", json!({target: satellite, "message": speech}))
        }
    };
    Some(Call::post(&["api", "services", domain, action], data))
}

fn for_phone(notification: &Notification) -> Value {
    let mut data = json!({"tag": notification.tag, "group": "rungs"});
    if let Some(url) = &notification.subject.reply_url {
        // Android reads the first and iOS the second.
        data["clickAction"] = json!(url);
        data["url"] = json!(url);
    }
    if let Some(secret) = &notification.secret {
        let action = format!("{REPLY_ACTION}{secret}");
        data["actions"] = json!([{"action": action, "title": "Reply", "behavior": "textInput"}]);
    }
    if notification.priority == Priority::Emergency {
        data["priority"] = json!("high");
        data["ttl"] = json!(0);
        data["channel"] = json!("alarm_stream");
        data["push"] =
            json!({"interruption-level": "critical", "sound": {"name": "default", "critical": 1, "volume": 1.0}});
    }
    // The Android app renders HTML, and the iOS app would show an escape as it stands.
    json!({"title": notification.title, "message": notification.message.replace('<', "‹"), "data": data})
}

fn for_list(notification: &Notification) -> Value {
    let mut message = escape_markdown(&notification.message);
    if let Some(url) = &notification.subject.reply_url {
        message += &format!("\n\n[Open](<{url}>)");
    }
    json!({"title": notification.title, "message": message, "notification_id": notification.tag})
}

fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\`*_[]<>#|~&:@".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped.replace('\n', "  \n")
}

//! ntfy's requests.

use reqwest::Method;
use serde_json::json;

use super::call::Call;
use crate::human::message::{Notification, Priority};

/// JSON goes to the server's root: posted to the topic, it would be shown as text.
pub fn publish(topic: &str, notification: &Notification) -> Call {
    let (priority, icon) = match notification.priority {
        Priority::Low => (2, "inbox_tray"),
        Priority::Normal => (3, "question"),
        Priority::Emergency => (5, "rotating_light"),
    };
    let mut body = json!({
        "topic": topic,
        "title": notification.title,
        "message": notification.message,
        "priority": priority,
        "tags": [icon],
        "sequence_id": notification.tag,
    });
    // ntfy has no typed reply, so a tap opens our form.
    if let Some(url) = &notification.subject.reply_url {
        body["click"] = json!(url);
        body["actions"] = json!([{"action": "view", "label": "Open", "url": url}]);
    }
    Call::post(&[], body)
}

pub fn clear(topic: &str, tag: &str) -> Call {
    Call { method: Method::PUT, ..Call::post(&[topic, tag, "clear"], json!({})) }
}

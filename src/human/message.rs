//! What a notifier is given to send.

use jiff::Timestamp;
use serde::Serialize;

use super::Matter;

pub enum Message {
    Notification(Box<Notification>),
    Announcement { satellite: String, speech: String },
    Withdrawal { tag: String },
}

/// As a webhook receives it.
#[derive(Serialize)]
pub struct Notification {
    /// `ticket`, `digest`, `report` or `test`.
    pub kind: &'static str,
    pub title: String,
    pub message: String,
    pub priority: Priority,
    #[serde(flatten)]
    pub subject: Subject,
    /// A digest's tickets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tickets: Vec<Subject>,
    /// A later notification with the same tag takes this one's place.
    #[serde(skip)]
    pub tag: String,
    /// The reply link's secret, for a reply that is typed on the notification itself.
    #[serde(skip)]
    pub secret: Option<String>,
}

#[derive(Default, Serialize)]
pub struct Subject {
    pub ticket: Option<String>,
    pub question: Option<String>,
    pub reply_url: Option<String>,
    pub matter: Option<Matter>,
    pub asked: Option<Timestamp>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Priority {
    Low,
    Normal,
    Emergency,
}

impl Notification {
    pub fn new(kind: &'static str, title: &str, message: String) -> Self {
        Self {
            kind,
            title: title.to_owned(),
            message,
            priority: Priority::Normal,
            subject: Subject::default(),
            tickets: Vec::new(),
            tag: format!("rungs-{kind}"),
            secret: None,
        }
    }
}

impl From<Notification> for Message {
    fn from(notification: Notification) -> Self {
        Self::Notification(Box::new(notification))
    }
}

//! The tools: what an agent may do, each one call of the gateway.

use std::sync::LazyLock;

use anyhow::Result;
use rmcp::handler::server::router::tool::{ToolRoute, ToolRouter};
use rmcp::handler::server::tool::ToolCallContext;
use rmcp::model::{CallToolResult, ContentBlock, JsonObject, Tool, ToolAnnotations};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::Effect::{Reads, Searches, Writes};
use super::Session;
use crate::assistant::{ContextRequest, NewLesson, NewLetter, NewNote};
use crate::gateway::{AskOptions, Gateway};
use crate::refusal::Refusal;
use crate::sources::memory::{NewAction, NewTurn, Page};

const USUAL_RESULTS: usize = 10;

pub(super) static ALL: LazyLock<ToolRouter<Session>> =
    LazyLock::new(|| ladder().into_iter().chain(memory()).fold(ToolRouter::new(), ToolRouter::with_route));

fn ladder() -> Vec<ToolRoute<Session>> {
    vec![
        tool(
            "ask",
            Searches,
            "Answer a question of fact, about the world or this household, from a source that proves it. Pass on \
             `speech` unchanged. Unless `status` is \"answered\" there is no answer, and `leads` are unverified.",
            |gateway, session, Asking { question, escalate }| {
                let (escalate, deadline) = (escalate.unwrap_or(true), session.deadline());
                gateway
                    .ask_with(&question, &AskOptions { escalate, deadline, ..AskOptions::new(session.caller.clone()) })
            },
        ),
        tool(
            "verify",
            Searches,
            "Check a text, such as your draft, sentence by sentence: supported, contradicted or unknown, with quotes.",
            |gateway, session, Verifying { text, evidence }| {
                gateway.verify(&text, evidence.as_deref(), &session.caller)
            },
        ),
        tool(
            "ticket",
            Reads,
            "See whether a person has replied to a question that `ask` passed on.",
            |gateway, _, Ticketed { ticket }| gateway.ticket_status(&ticket),
        ),
    ]
}

fn memory() -> Vec<ToolRoute<Session>> {
    vec![
        tool(
            "recall",
            Reads,
            "Search memory. A match is no answer: read each result's `standing`, and use `ask` for facts.",
            |gateway, session, Recalling { query, limit }| {
                Ok(json!({"results": gateway.recall(&session.caller, &query, limit.unwrap_or(USUAL_RESULTS))?}))
            },
        ),
        tool(
            "propose",
            Writes,
            "Propose a fact, as one whole sentence. It counts only once a person has confirmed it.",
            |gateway, session, Words { text }| gateway.propose(&session.caller, &text),
        ),
        tool(
            "log",
            Writes,
            "Add a turn of conversation to the chronicle, word for word. It is never evidence.",
            |gateway, session, turn: NewTurn| gateway.log(&session.caller, &turn),
        ),
        tool(
            "journal",
            Writes,
            "Record something that you did and how it ended. It is evidence about your own actions only.",
            |gateway, session, done: NewAction| gateway.journal(&session.caller, &done),
        ),
        tool(
            "wake",
            Writes,
            "Start a conversation: get the letters that earlier ones left. They are then archived.",
            |gateway, session, Waking { conversation }| gateway.wake(&session.caller, conversation.as_deref()),
        ),
        tool(
            "context",
            Reads,
            "Get the memory that fits a message, each part under a header that says how far to trust it.",
            |gateway, session, request: ContextRequest| {
                Ok(json!({"text": gateway.context(&session.caller, &request)?.text}))
            },
        ),
        tool(
            "letter",
            Writes,
            "End a conversation, or checkpoint it before compaction, with a letter for the next.",
            |gateway, session, letter: NewLetter| gateway.letter(&session.caller, &letter),
        ),
        tool(
            "used",
            Writes,
            "Report that a memory was of use, which keeps it from fading.",
            |gateway, session, Memory { id }| gateway.used(&session.caller, &id),
        ),
        tool(
            "note",
            Writes,
            "Keep a note in your own words. It fades unless it is used, and is never evidence.",
            |gateway, session, note: NewNote| gateway.note(&session.caller, &note),
        ),
        tool(
            "self",
            Writes,
            "Add a note on yourself, or with no text list them.",
            |gateway, session, Item { text }| {
                Ok(match text {
                    Some(text) => json!(gateway.note_self(&session.caller, &text)?),
                    None => json!({"notes": gateway.self_notes(&session.caller)?}),
                })
            },
        ),
        tool(
            "working",
            Writes,
            "Add or renew an item of working memory, or with no text list them. The weakest leaves when it is full.",
            |gateway, session, Item { text }| {
                Ok(match text {
                    Some(text) => json!(gateway.hold(&session.caller, &text)?),
                    None => json!({"items": gateway.working(&session.caller)?}),
                })
            },
        ),
        tool(
            "lesson",
            Writes,
            "Add a lesson from a mistake: when this happens, don't do that.",
            |gateway, session, lesson: NewLesson| gateway.lesson(&session.caller, &lesson),
        ),
        tool("lessons", Reads, "List the lessons.", |gateway, session, Nothing {}| {
            Ok(json!({"lessons": gateway.lessons(&session.caller)?}))
        }),
        tool(
            "history",
            Reads,
            "Show one memory with its corrections and sources.",
            |gateway, session, Memory { id }| gateway.history(&session.caller, &id),
        ),
        tool(
            "conflicts",
            Reads,
            "List the pairs of facts that may disagree. Only a person can settle one.",
            |gateway, session, Nothing {}| {
                Ok(json!({"conflicts": gateway.conflicts(&session.caller, Page::default())?}))
            },
        ),
        tool(
            "sleep",
            Writes,
            "Consolidate memory now. A running server does this by itself.",
            |gateway, session, Nothing {}| gateway.sleep(&session.caller),
        ),
        tool("stats", Reads, "Count what is remembered, offered and used.", |gateway, session, Nothing {}| {
            gateway.memory_stats(&session.caller)
        }),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Asking {
    /// One whole question in English, with names in place of pronouns.
    question: String,
    /// Whether to pass it on to a person when nothing proves an answer. True unless given.
    escalate: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Verifying {
    /// The statements to check.
    #[serde(alias = "claim")]
    text: String,
    /// Check against this text in place of Rungs's own sources.
    evidence: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Ticketed {
    /// The `ticket` of a reply from `ask`.
    ticket: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Recalling {
    query: String,
    /// The most results to give; ten unless given.
    limit: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Words {
    text: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Item {
    text: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Waking {
    /// Any name for the conversation. Waking again under it gives the same letters.
    conversation: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Memory {
    /// A memory's id, as `recall` and `context` show it.
    id: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Nothing {}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Reads,
    /// It adds to memory. No tool removes anything.
    Writes,
    /// It may reach the web or a person.
    Searches,
}

/// Whatever goes wrong is the tool's result and no protocol error, so that the model reads the cure.
fn tool<I: DeserializeOwned + JsonSchema + 'static, O: Serialize + 'static>(
    name: &'static str,
    effect: Effect,
    description: &'static str,
    call: fn(&Gateway, &Session, I) -> Result<O>,
) -> ToolRoute<Session> {
    let hints = ToolAnnotations::new().read_only(effect == Reads).destructive(false).open_world(effect == Searches);
    let described = Tool::new(name, description, schema::<I>()).annotate(hints);
    ToolRoute::new_dyn(described, move |context: ToolCallContext<'_, Session>| {
        let (session, arguments) = (context.service, Value::Object(context.arguments.unwrap_or_default()));
        let (for_the_job, question) = (session.clone(), arguments["question"].as_str().unwrap_or_default().to_owned());
        let job = move |gateway: &Gateway| {
            let wrong = |error| Refusal::Invalid(format!("these are not the arguments of `{name}`: {error}"));
            Ok(serde_json::to_value(call(gateway, &for_the_job, serde_json::from_value(arguments).map_err(wrong)?)?)?)
        };
        Box::pin(async move {
            let failed =
                |failure: crate::server::Failure| CallToolResult::error(vec![ContentBlock::text(failure.error)]);
            Ok(session.run(&question, job).await.map_or_else(failed, CallToolResult::structured).into())
        })
    })
}

/// Clients hand schemas on to language models, many of which take neither references nor a list of types. So an optional
/// argument is simply not required.
fn schema<I: JsonSchema>() -> JsonObject {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let whole = settings.into_generator().into_root_schema_for::<I>().to_value();
    let mut properties = whole["properties"].as_object().cloned().unwrap_or_default();
    for property in properties.values_mut().filter_map(Value::as_object_mut) {
        property.remove("format");
        if let Some(Value::Array(types)) = property.get("type") {
            property["type"] = types[0].clone();
        }
        if let Some(Value::Array(options)) = property.get_mut("enum") {
            options.retain(|option| !option.is_null());
        }
    }
    let required = whole["required"].as_array().cloned().unwrap_or_default();
    JsonObject::from_iter([
        ("type".to_owned(), "object".into()),
        ("properties".to_owned(), properties.into()),
        ("required".to_owned(), required.into()),
    ])
}

//! The Ollama API.

use std::collections::VecDeque;
use std::sync::Arc;

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::chat::{Client, Request};
use crate::llm::ToolCall;
use crate::server::{App, Failure, Input};
use crate::workflows::conversation::{Chat, Spoken, in_openai_form};

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/version", get(async || Json(json!({"version": env!("CARGO_PKG_VERSION")}))))
        .route("/api/tags", get(list))
        .route("/api/show", post(show))
        .route("/api/chat", post(chat))
        .route("/api/generate", post(generate))
}

/// The body of `chat`, `generate` or `show`.
#[derive(Deserialize)]
struct Asking {
    model: String,
    messages: Option<Vec<Value>>,
    prompt: Option<String>,
    tools: Option<Vec<Value>>,
    stream: Option<bool>,
    #[serde(default)]
    options: Value,
}

fn details() -> Value {
    json!({"format": "", "family": "rungs", "families": ["rungs"], "parameter_size": "", "quantization_level": ""})
}

/// Home Assistant tries to pull a model unless it is listed with its tag.
async fn list(client: Client) -> Json<Value> {
    let described = |model: &&str| {
        let name = format!("{model}:latest");
        let (digest, modified) = (hex::encode(Sha256::digest(model)), Timestamp::UNIX_EPOCH);
        json!({"name": name, "model": name, "modified_at": modified, "size": 0, "digest": digest, "details": details()})
    };
    Json(json!({"models": client.models().iter().map(described).collect::<Vec<_>>()}))
}

async fn show(client: Client, Input(asking): Input<Asking>) -> Result<Json<Value>, Failure> {
    client.model(&asking.model)?;
    Ok(Json(json!({"details": details(), "model_info": {}, "capabilities": ["completion", "tools"]})))
}

async fn chat(client: Client, Input(mut asking): Input<Asking>) -> Result<Response, Failure> {
    let messages = in_openai_order(asking.messages.take().unwrap_or_default());
    reply(client, asking, messages, |spoken| {
        let mut message = json!({"role": "assistant", "content": spoken.speech});
        if !spoken.tool_calls.is_empty() {
            let call = |call: &ToolCall| json!({"function": {"name": call.name, "arguments": call.arguments}});
            message["tool_calls"] = spoken.tool_calls.iter().map(call).collect();
        }
        json!({"message": message})
    })
    .await
}

async fn generate(client: Client, Input(mut asking): Input<Asking>) -> Result<Response, Failure> {
    let prompt = asking.prompt.take().filter(|prompt| !prompt.is_empty());
    let messages = prompt.map(|prompt| json!({"role": "user", "content": prompt})).into_iter().collect();
    reply(client, asking, messages, |spoken| json!({"response": spoken.speech})).await
}

/// A request with no message only asks for the model to be loaded. A stream is the whole reply in one line, then its end.
async fn reply(
    client: Client,
    asking: Asking,
    messages: Vec<Value>,
    shape: fn(&Spoken) -> Value,
) -> Result<Response, Failure> {
    let Asking { model, tools, stream, options, .. } = asking;
    let spoken = if messages.is_empty() {
        client.model(&model).map(|_| Spoken::default())?
    } else {
        let (chat, most_tokens) =
            (Chat { messages, tools: tools.unwrap_or_default() }, options["num_predict"].as_i64());
        client.reply(Request { model: model.clone(), chat, conversation: None, most_tokens }).await?
    };
    let line = |spoken: &Spoken, done: bool| {
        let mut line = shape(spoken);
        (line["model"], line["created_at"], line["done"]) = (json!(model), json!(Timestamp::now()), json!(done));
        if done {
            line["done_reason"] = json!("stop");
        }
        line
    };
    if stream == Some(false) {
        return Ok(Json(line(&spoken, true)).into_response());
    }
    let lines = format!("{}\n{}\n", line(&spoken, false), line(&Spoken::default(), true));
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], lines).into_response())
}

/// Ollama's tool calls have no ids: results follow their calls in order. OpenAI's form needs them tied together.
fn in_openai_order(messages: Vec<Value>) -> Vec<Value> {
    let mut unanswered = VecDeque::new();
    let translate = |(place, message): (usize, Value)| {
        let content = message["content"].as_str().unwrap_or_default();
        let mut translated = json!({"role": message["role"], "content": content});
        if let Some(calls) = message["tool_calls"].as_array().filter(|calls| !calls.is_empty()) {
            unanswered = (0..calls.len()).map(|number| format!("call_{place}_{number}")).collect();
            let call = |(call, id): (&Value, &String)| {
                let name = call["function"]["name"].as_str().unwrap_or_default().to_owned();
                in_openai_form(&ToolCall { id: id.clone(), name, arguments: call["function"]["arguments"].clone() })
            };
            translated["tool_calls"] = calls.iter().zip(&unanswered).map(call).collect();
        } else if message["role"] == "tool" {
            translated["tool_call_id"] = json!(unanswered.pop_front());
        }
        translated
    };
    messages.into_iter().enumerate().map(translate).collect()
}

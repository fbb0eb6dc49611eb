//! Rung 1: the user's own language model. It may suggest search words and hold a conversation; it is never evidence.
//!
//! Ollama serves the OpenAI form of chat as well as its own, so one protocol reaches both.

use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use parking_lot::Mutex;
use reqwest::blocking::Client;
use reqwest::redirect::Policy;
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use crate::clock::Deadline;
use crate::config::LanguageModelSettings;
use crate::english::words::is_stop_word;
use crate::net;
use crate::understand::PublicQuery;

const LARGEST_REPLY: u64 = 1 << 20;
const MOST_WORDS: usize = 8;
const LONGEST_WORD: usize = 40;
/// Room for [`MOST_WORDS`]. Without a limit a small model goes on until the question's time is up.
const TOKENS_FOR_WORDS: u32 = 40;
const SUGGEST: &str = "You help to search an encyclopedia. Reply with up to eight words that are likely to occur on \
                       the page that answers the question, such as synonyms, names and technical terms. Reply with \
                       the words only, separated by commas.";

pub struct LanguageModel {
    client: Client,
    endpoint: Url,
    model: String,
    api_key: Option<String>,
    timeout: Duration,
    last_outcome: Mutex<Option<Result<(), String>>>,
}

/// What the model said, and the tools that it wants called.
#[derive(Clone, Debug, Default)]
pub struct Turn {
    pub content: String,
    pub tool_calls: Vec<ToolCall>,
}

#[derive(Clone, Debug)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    pub arguments: Value,
}

/// The server is there, but will not take the request as it is.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Rejected(String);

impl Turn {
    /// The tool that the model wrote out a call to, as one does whose server could not offer it tools.
    pub fn tool_written_out<'a>(&self, tools: &'a [Value]) -> Option<&'a str> {
        tools.iter().filter_map(|tool| tool["function"]["name"].as_str()).find(|name| {
            // Home Assistant puts the name of a tool's integration in front.
            let name = name.rsplit("__").next().unwrap_or(name);
            [format!("{name}("), format!(": \"{name}\""), format!("__{name}")]
                .iter()
                .any(|call| self.content.contains(call))
        })
    }
}

impl LanguageModel {
    /// Nothing, if no model is configured.
    pub fn new(settings: &LanguageModelSettings) -> Result<Option<Self>> {
        let Some(base) = &settings.url else { return Ok(None) };
        ensure!(!settings.model.is_empty(), "language_model.url is set, so set language_model.model to a model's name");
        Ok(Some(Self {
            client: net::client_for(base).redirect(Policy::none()).build()?,
            endpoint: chat_endpoint(base),
            model: settings.model.clone(),
            api_key: settings.api_key.clone(),
            timeout: Duration::from_secs(settings.timeout_seconds.get().into()),
            last_outcome: Mutex::default(),
        }))
    }

    /// More words to search for. Only loose words come back, so nothing that the model claims can reach the gate.
    pub fn search_words(&self, query: &PublicQuery, deadline: Deadline) -> Result<Vec<String>> {
        let messages = json!([{"role": "system", "content": SUGGEST}, {"role": "user", "content": query.as_str()}]);
        let plain = json!({"messages": messages, "temperature": 0});
        let mut brief = plain.clone();
        brief["max_tokens"] = json!(TOKENS_FOR_WORDS);
        // How Ollama and llama.cpp are told that the model is not to think first.
        brief["reasoning_effort"] = json!("none");
        brief["chat_template_kwargs"] = json!({"enable_thinking": false});
        // Some servers refuse what they do not know, and some models spend every token on thinking all the same.
        let turn = match self.complete(brief, deadline) {
            Ok(turn) if turn.content.is_empty() => self.complete(plain, deadline),
            Err(error) if error.is::<Rejected>() => self.complete(plain, deadline),
            outcome => outcome,
        }?;
        Ok(new_words(&turn.content, query.as_str()))
    }

    /// One turn of a conversation. The messages and tools are in OpenAI's form, and pass through unchanged.
    pub fn chat(&self, messages: &[Value], tools: &[Value], deadline: Deadline) -> Result<Turn> {
        let mut request = json!({"messages": messages});
        if !tools.is_empty() {
            request["tools"] = json!(tools);
        }
        self.complete(request, deadline)
    }

    /// Shows that the model answers at all.
    pub fn check(&self) -> Result<()> {
        let greeting = json!({"role": "user", "content": "Reply with the word OK."});
        self.chat(&[greeting], &[], Deadline::after(self.timeout)).map(drop)
    }

    /// Whether the model calls a tool when told to. llama.cpp drops the tools, silently, for one that cannot.
    pub fn calls_tools(&self) -> Result<bool> {
        let order = json!({"role": "user", "content": "Ring the bell."});
        let parameters = json!({"type": "object", "properties": {}});
        let bell = json!({"name": "ring_bell", "description": "Rings the bell.", "parameters": parameters});
        match self.chat(&[order], &[json!({"type": "function", "function": bell})], Deadline::after(self.timeout)) {
            Err(error) if error.is::<Rejected>() => Ok(false),
            turn => Ok(!turn?.tool_calls.is_empty()),
        }
    }

    /// How the last request went, if there was one.
    pub fn last_outcome(&self) -> Option<Result<(), String>> {
        self.last_outcome.lock().clone()
    }

    fn complete(&self, body: Value, deadline: Deadline) -> Result<Turn> {
        let turn = self.send(body, deadline);
        *self.last_outcome.lock() = Some(turn.as_ref().map(drop).map_err(ToString::to_string));
        turn
    }

    fn send(&self, mut body: Value, deadline: Deadline) -> Result<Turn> {
        body["model"] = json!(self.model);
        body["stream"] = json!(false);
        let name = format!("the language model at {}", self.endpoint.origin().ascii_serialization());
        let mut request = self.client.post(self.endpoint.clone()).json(&body);
        if let Some(key) = &self.api_key {
            request = request.bearer_auth(key);
        }
        let response = request.timeout(self.timeout.min(deadline.left())).send().map_err(|error| {
            if error.is_timeout() {
                anyhow!("{name} did not answer in time")
            } else {
                anyhow!("{name} cannot be reached; check that it is running and that language_model.url is right")
            }
        })?;
        match response.status().as_u16() {
            200..300 => {}
            401 | 403 => bail!("{name} refused the request; check language_model.api_key"),
            404 => bail!("{name} does not know \"{}\"; check language_model.model and language_model.url", self.model),
            400 | 422 => bail!(Rejected(format!("{name} {}", reason_for_rejection(response.take(LARGEST_REPLY))))),
            503 => bail!("{name} is still loading, or is busy; try again shortly"),
            _ => bail!("{name} answered {}; see its own log", response.status()),
        }
        read_turn(response.take(LARGEST_REPLY)).with_context(|| format!("{name} did not send a chat completion"))
    }
}

/// Takes a bare address, as Ollama prints it, or the base that an OpenAI client would be given.
fn chat_endpoint(base: &Url) -> Url {
    let path = match base.path().trim_end_matches('/').trim_end_matches("/chat/completions") {
        "" | "/api" | "/api/chat" => "/v1",
        path => path,
    };
    let mut endpoint = base.clone();
    endpoint.set_path(&format!("{path}/chat/completions"));
    endpoint
}

/// The server's own message is left out, since it may repeat what was said.
fn reason_for_rejection(reply: impl Read) -> String {
    let reply: Value = serde_json::from_reader(std::io::BufReader::new(reply)).unwrap_or_default();
    match (reply["error"]["n_prompt_tokens"].as_u64(), reply["error"]["n_ctx"].as_u64()) {
        (Some(needed), Some(room)) => {
            format!("has room for {room} tokens and was sent {needed}; start it with a larger --ctx-size")
        }
        _ => "rejected the request; see its own log".into(),
    }
}

fn read_turn(reply: impl Read) -> Result<Turn> {
    #[derive(Deserialize)]
    struct Message {
        content: Option<String>,
        tool_calls: Option<Vec<Call>>,
    }
    #[derive(Deserialize)]
    struct Call {
        id: Option<String>,
        function: Function,
    }
    #[derive(Deserialize)]
    struct Function {
        name: String,
        #[serde(default)]
        arguments: Value,
    }

    let reply: Value = serde_json::from_reader(std::io::BufReader::new(reply))?;
    let message = Message::deserialize(&reply["choices"][0]["message"])?;
    let mut tool_calls = Vec::new();
    for (place, call) in message.tool_calls.into_iter().flatten().enumerate() {
        let arguments = match call.function.arguments {
            Value::String(encoded) if !encoded.is_empty() => serde_json::from_str(&encoded)?,
            Value::Object(arguments) => Value::Object(arguments),
            _ => json!({}),
        };
        let id = call.id.unwrap_or_else(|| format!("call_{place}"));
        tool_calls.push(ToolCall { id, name: call.function.name, arguments });
    }
    let content = message.content.unwrap_or_default();
    // Some reasoning models leave their thinking in front of the reply, or are cut off in the middle of it.
    let reply = content.rsplit("</think>").next().unwrap_or_default();
    let content = reply.split("<think>").next().unwrap_or_default().trim().to_owned();
    Ok(Turn { content, tool_calls })
}

fn new_words(suggested: &str, query: &str) -> Vec<String> {
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let asked = words(query);
    let mut fresh = Vec::new();
    for word in words(suggested) {
        let useful = (2..=LONGEST_WORD).contains(&word.len()) && !is_stop_word(&word);
        if useful && fresh.len() < MOST_WORDS && !asked.contains(&word) && !fresh.contains(&word) {
            fresh.push(word);
        }
    }
    fresh
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_is_reduced_to_a_few_new_words() {
        assert_eq!(new_words("1. **Sydney** is the capital!\n2. !!g, sydney, ACT", "the Capital"), ["sydney", "act"]);
        assert_eq!(new_words("aa bb cc dd ee ff gg hh ii jj", "").len(), MOST_WORDS);
    }

    #[test]
    fn every_usual_way_to_write_the_address_reaches_the_chat_endpoint() {
        for path in ["", "/", "/v1", "/v1/", "/api", "/v1/chat/completions"] {
            let base = format!("http://model.test:11434{path}").parse().unwrap();
            assert_eq!(chat_endpoint(&base).as_str(), "http://model.test:11434/v1/chat/completions");
        }
        assert_eq!(chat_endpoint(&"https://model.test/api/v1".parse().unwrap()).path(), "/api/v1/chat/completions");
    }

    #[test]
    fn a_call_that_is_written_out_is_told_from_a_word_that_is_also_a_tools_name() {
        let tools = ["intent__HassTurnOn", "goodnight"].map(|name| json!({"function": {"name": name}}));
        let written = |content: &str| Turn { content: content.into(), ..Turn::default() }.tool_written_out(&tools);
        assert_eq!(written("HassTurnOn(household, kitchen)"), Some("intent__HassTurnOn"));
        assert_eq!(written(r#"{"name": "intent__HassTurnOn"}"#), Some("intent__HassTurnOn"));
        assert_eq!(written(r#"{"name": "goodnight", "arguments": {}}"#), Some("goodnight"));
        assert_eq!(written(r#"The fox said "goodnight" (softly), so goodnight."#), None);
    }

    #[test]
    fn tool_calls_are_read_with_their_arguments_decoded() {
        let call = json!({"id": "7", "function": {"name": "HassTurnOn", "arguments": "{\"name\": \"lamp\"}"}});
        let reply = json!({"choices": [{"message": {"content": "<think>hm</think> Yes.", "tool_calls": [call]}}]});
        let turn = read_turn(reply.to_string().as_bytes()).unwrap();
        assert_eq!(turn.content, "Yes.");
        assert_eq!(turn.tool_calls[0].arguments, json!({"name": "lamp"}));
        assert!(read_turn(b"{\"choices\": []}".as_slice()).is_err());
    }
}

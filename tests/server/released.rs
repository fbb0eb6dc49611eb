//! What has been released keeps working. `released.txt` lists it: adding to the interface passes, and dropping fails.
//!
//! For a new release, run this test with `RUNGS_RELEASING=1`, which adds today's interface to the list.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;
use reqwest::Method;
use serde_json::{Value, json};

use crate::common::Home;
use crate::running::{Running, send};
use crate::{VOLTA, serve};

/// Each part of the interface, such as a command or a route, with the names that it takes or gives.
type Interface = BTreeMap<String, BTreeSet<String>>;

/// `/openapi.json` does not describe these.
const OTHER_ROUTES: [&str; 14] = [
    "GET /",
    "GET /healthz",
    "GET /openapi.json",
    "GET /reply/secret",
    "POST /reply/secret",
    "POST /mcp",
    "GET /api/version",
    "GET /api/tags",
    "POST /api/show",
    "POST /api/chat",
    "POST /api/generate",
    "GET /v1/models",
    "GET /v1/models/rungs",
    "POST /v1/chat/completions",
];

#[test]
fn no_released_flag_route_field_tool_or_setting_is_gone() {
    let server = serve("", &[]);
    let mut today = Interface::new();
    add_command(&server.home, &[], &mut today);
    add_settings(&server.home, &mut today);
    add_routes(&server, &mut today);
    add_tools(&server, &mut today);
    add_printed_fields(&Home::with_settings("[ask]\ndeadline_seconds = 300"), &mut today);

    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/released.txt");
    let mut gone = Vec::new();
    for line in std::fs::read_to_string(file).unwrap().lines() {
        let (part, names) = line.split_once(':').unwrap();
        match today.get(part) {
            Some(kept) => {
                gone.extend(
                    names.split_whitespace().filter(|name| !kept.contains(*name)).map(|name| format!("{part}: {name}")),
                );
            }
            None => gone.push(part.to_owned()),
        }
    }
    assert!(gone.is_empty(), "these were released, and are gone: {gone:#?}");

    if std::env::var_os("RUNGS_RELEASING").is_some() {
        let line =
            |(part, names): (String, BTreeSet<String>)| names.iter().fold(part + ":", |line, name| line + " " + name);
        std::fs::write(file, today.into_iter().map(|part| line(part) + "\n").collect::<String>()).unwrap();
    }
}

/// A command's flags and their values, and then its subcommands'.
fn add_command(home: &Home, words: &[&str], interface: &mut Interface) {
    let help = home.run(&[words, &["-h"]].concat()).stdout;
    let flags = Regex::new(r"(?m)^ {2,6}(?:(-\w), )?(--[\w-]+)").unwrap();
    let values = Regex::new(r"\[possible\s+values:([^\]]*)\]").unwrap();
    let flags =
        flags.captures_iter(&help).flat_map(|found| [found.get(1), found.get(2)]).flatten().map(|flag| flag.as_str());
    let values = values.captures_iter(&help).flat_map(|found| found.get(1).unwrap().as_str().split(',')).map(str::trim);
    interface.insert([&["rungs"], words].concat().join(" "), flags.chain(values).map(String::from).collect());

    let listed = help.split_once("Commands:\n").map_or("", |(_, rest)| rest.split("\n\n").next().unwrap());
    let names = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for name in names.filter(|name| !["", "help"].contains(name)) {
        add_command(home, &[words, &[name]].concat(), interface);
    }
}

/// A unit test holds the sample to the settings that are really read.
fn add_settings(home: &Home, interface: &mut Interface) {
    let (header, setting) = (Regex::new(r"^#?(\[+[\w.]+\]+)").unwrap(), Regex::new(r"^#(\w+) =").unwrap());
    let mut table = String::new();
    for line in home.run(&["settings"]).stdout.lines() {
        if let Some(found) = header.captures(line) {
            table = format!("settings {}", &found[1]);
        } else if let Some(found) = setting.captures(line) {
            interface.entry(table.clone()).or_default().insert(found[1].to_owned());
        }
    }
}

fn add_routes(server: &Running, interface: &mut Interface) {
    let person = server.person();
    let description = person.get("/openapi.json").ok();
    for (path, methods) in members(&description["paths"]) {
        for (method, operation) in members(methods) {
            let route = format!("{} {path}", method.to_uppercase());
            let bodies = |holder: &Value| -> BTreeSet<String> {
                members(&holder["content"])
                    .flat_map(|(_, body)| described(&body["schema"], &description, &[]))
                    .collect()
            };
            let parameters =
                items(&operation["parameters"]).map(|parameter| crate::text(&parameter["name"]).to_owned());
            interface.insert(format!("{route} takes"), parameters.chain(bodies(&operation["requestBody"])).collect());
            interface.insert(format!("{route} gives"), bodies(&operation["responses"]["200"]));
        }
    }
    let unrouted = person.get("/no-such-route").body;
    for route in OTHER_ROUTES {
        let (method, path) = route.split_once(' ').unwrap();
        let answered = send(person.request(method.parse().unwrap(), path));
        assert!(answered.status != 405 && answered.body != unrouted, "{route} is gone");
        interface.insert(route.to_owned(), BTreeSet::new());
    }
}

fn add_tools(server: &Running, interface: &mut Interface) {
    let request = server.visitor(None).request(Method::POST, "/mcp").header("mcp-protocol-version", "2025-11-25");
    let body = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list", "params": {}});
    let listed = send(request.header("accept", "application/json, text/event-stream").json(&body)).ok();
    for tool in items(&listed["result"]["tools"]) {
        let schema = &tool["inputSchema"];
        interface.insert(format!("MCP {}", crate::text(&tool["name"])), described(schema, schema, &[]));
    }
}

/// What the commands print that no route describes, or describes in full.
fn add_printed_fields(home: &Home, interface: &mut Interface) {
    let commands: [&[&str]; 10] = [
        &["ask", "--offline", "--explain", VOLTA],
        &["wrong"],
        &["verify", "--explain", "--evidence", "The lamp is in the cellar.", "There is a lamp in the cellar."],
        &["remember", "The fuse box is in the garage."],
        &["library", "list"],
        &["token", "create", "phone"],
        &["token", "list"],
        &["token", "revoke", "phone"],
        &["setup"],
        &["doctor"],
    ];
    for command in commands {
        let words: Vec<&str> =
            command.iter().copied().take_while(|word| word.chars().all(char::is_lowercase)).collect();
        interface.insert(format!("rungs {} prints", words.join(" ")), printed(&home.json(command)));
    }
}

/// The fields that a JSON schema describes, as `citations.quote`, and their fixed values, as `status=answered`.
fn described(schema: &Value, root: &Value, followed: &[&str]) -> BTreeSet<String> {
    if let Some(reference) = schema["$ref"].as_str().filter(|reference| !followed.contains(reference)) {
        return described(root.pointer(&reference[1..]).unwrap(), root, &[followed, &[reference]].concat());
    }
    let values = items(&schema["enum"]).chain([&schema["const"]]).filter_map(Value::as_str);
    let mut names: BTreeSet<String> = values.map(|value| format!("={value}")).collect();
    let parts = ["allOf", "oneOf", "anyOf"].into_iter().flat_map(|key| items(&schema[key])).chain(schema.get("items"));
    names.extend(parts.flat_map(|part| described(part, root, followed)));
    names
        .extend(members(&schema["properties"]).flat_map(|(name, field)| under(name, described(field, root, followed))));
    names
}

/// The fields of a value. The scores behind an explanation change with each calibration.
fn printed(value: &Value) -> BTreeSet<String> {
    let inner = |name, field| if name == "scores" { BTreeSet::new() } else { printed(field) };
    members(value)
        .flat_map(|(name, field)| under(name, inner(name, field)))
        .chain(items(value).flat_map(printed))
        .collect()
}

fn under(name: &str, inner: BTreeSet<String>) -> Vec<String> {
    let joined = |inner: String| format!("{name}{}{inner}", if inner.starts_with('=') { "" } else { "." });
    inner.into_iter().map(joined).chain([name.to_owned()]).collect()
}

fn members(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().map(|(name, member)| (name.as_str(), member))
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

//! What is fetched, what is cited and what is kept.

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Redirect};

use crate::common::Home;
use crate::mock::{Mock, page};
use crate::{QUESTION, SENTENCE, ask_web, assert_unavailable, canberra, serve, settings, web_step};

#[test]
fn only_a_fetched_pages_own_text_is_cited_and_it_then_answers_offline() {
    let web = Mock::start(|seen| match seen.path.as_str() {
        "/search" if seen.query.contains("Australia") => {
            seen.results(&["/gone", "/cooking", "/moved"], "Sydney is the capital of Australia.")
        }
        "/search" => seen.results(&["/gone", "/cooking"], "Wellington is the capital of New Zealand."),
        "/moved" => Redirect::temporary("/canberra#top").into_response(),
        "/canberra" => canberra(),
        "/cooking" => page("Pavlova", "A pavlova is a meringue dessert that is popular in Australia and New Zealand."),
        _ => StatusCode::NOT_FOUND.into_response(),
    });
    let server = serve(&settings(&web.url));

    let reply = ask_web(&server, QUESTION);
    assert_eq!((&reply["answer"], &reply["rung"]), (&"Canberra".into(), &4.into()), "{reply}");
    let citation = &reply["citations"][0];
    assert_eq!(citation["path"], format!("{}/canberra", web.url));
    assert!(citation["quote"].as_str().unwrap().contains(SENTENCE), "{citation}");
    assert!(citation["date"].is_string() && citation["source"] == "127.0.0.1", "{citation}");

    let snippet_only = ask_web(&server, "what is the capital of New Zealand");
    assert_eq!(snippet_only["status"], "unknown", "{snippet_only}");

    let searches = web.seen("/search").len();
    let flags = ["ask", "--offline", "--only", "web", "--no-escalate", "--batch", "-"];
    let offline = server.home.pipe(&flags, format!("{QUESTION}\nwhat is a pavlova\n")).json_lines();
    assert_eq!((&offline[0]["answer"], &offline[0]["rung"]), (&reply["answer"], &reply["rung"]), "{}", offline[0]);
    assert_eq!(offline[0]["citations"][0]["date"], citation["date"]);
    assert_eq!(web_step(&offline[1])["outcome"], "skipped", "a page that gave no answer is not saved");
    assert_eq!(web.seen("/search").len(), searches);

    drop(web);
    assert_eq!(ask_web(&server, QUESTION)["answer"], "Canberra");
    assert_unavailable(&ask_web(&server, "what is the weather in Canberra, Australia today"), "SearXNG");

    server.home.write("config.toml", "[ask]\ndeadline_seconds = 300");
    assert_eq!(server.home.json(&["ask", "--only", "web", "--no-escalate", QUESTION])["answer"], "Canberra");
}

#[test]
fn pages_at_home_are_not_fetched_by_default() {
    let web = Mock::start(|seen| match seen.path.as_str() {
        "/search" if seen.query.contains("named") => {
            let by_name = crate::mock::Seen { origin: seen.origin.replace("127.0.0.1", "localhost"), ..seen.clone() };
            by_name.results(&["/canberra"], "")
        }
        "/search" => seen.results(&["/canberra"], ""),
        _ => canberra(),
    });
    let home = Home::with_settings(&settings(&web.url).replace("allow_private_pages = true", ""));
    let flags = ["ask", "--only", "web", "--no-escalate", "--batch", "-"];
    let replies = home.pipe(&flags, format!("{QUESTION}\nwho named Canberra\n")).json_lines();
    assert_eq!(replies.len(), 2);
    for reply in replies {
        assert_unavailable(&reply, "allow_private_pages");
    }
    assert!(web.seen("/canberra").is_empty());
}

#[test]
fn a_page_past_a_limit_is_left_unread() {
    let web = Mock::start(|seen| match seen.path.as_str() {
        "/search" => seen.results(&[&format!("/{}", seen.query.rsplit(' ').next().unwrap())], ""),
        "/loop" => Redirect::temporary("/loop").into_response(),
        "/mailbox" => Redirect::temporary("mailto:nobody@rungs.test").into_response(),
        "/giant" => Html("<p>Canberra.</p>".repeat(300_000)).into_response(),
        "/nest" => Html("<div>".repeat(200_000)).into_response(),
        "/picture" => ([(CONTENT_TYPE, "image/png")], SENTENCE).into_response(),
        _ => Html("<script>write('everything')</script>").into_response(),
    });
    let server = serve(&settings(&web.url));
    let limits = [
        ("loop", "more than 5 times"),
        ("mailbox", "not a web page"),
        ("giant", "over 4 MB"),
        ("nest", "nested"),
        ("picture", "neither HTML"),
        ("script", "no readable text"),
    ];
    for (name, because) in limits {
        assert_unavailable(&ask_web(&server, &format!("what is the Latin word for {name}")), because);
    }
    assert_eq!(web.seen("/loop").len(), 6);
}

#[test]
fn pages_are_fetched_side_by_side_in_their_own_encoding() {
    let both_asked = std::sync::Barrier::new(2);
    let web = Mock::start(move |seen| {
        if seen.path == "/search" {
            return seen.results(&["/latin", "/other"], "");
        }
        both_asked.wait();
        match seen.path.as_str() {
            "/latin" => {
                let text = b"Bogot\xe1 is the capital and largest city of Colombia.".as_slice();
                ([(CONTENT_TYPE, "text/plain; Charset=\"ISO-8859-1\"")], text).into_response()
            }
            _ => {
                let html = b"<meta charset=windows-1252><p>Asunci\xf3n is the capital and largest city of Paraguay.";
                ([(CONTENT_TYPE, "text/html")], html.as_slice()).into_response()
            }
        }
    });
    let server = serve(&settings(&web.url));
    for (country, capital) in [("Colombia", "Bogotá"), ("Paraguay", "Asunción")] {
        let reply = ask_web(&server, &format!("what is the capital of {country}"));
        assert_eq!(reply["answer"], capital, "{reply}");
    }
}

#[test]
fn a_household_question_is_never_sent() {
    let web = Mock::start(|seen| seen.results(&[], ""));
    let server = serve(&settings(&web.url));
    for question in ["where is the fuse box", "what is our wifi password"] {
        assert_eq!(web_step(&ask_web(&server, question))["outcome"], "skipped");
    }
    assert!(web.seen("/search").is_empty());
}

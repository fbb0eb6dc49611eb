//! Pages that rank high and hold nothing.

use super::writer::{Entry, Zim};
use super::{article, readable, titles};

/// Much that is beside the point, so that a page of it ranks below one of only a title.
fn padding() -> String {
    "<p>Houses differ, and so do the people who look after them through the year.</p>".repeat(10)
}

fn wiki_with(crowd: impl Iterator<Item = Entry>) -> Zim {
    let pages = ["Plumbing", "Frozen pipe in winter"].map(|title| {
        article(title, &format!("<p>A frozen pipe can burst. Thaw a frozen pipe slowly.</p>{}", padding()))
    });
    Zim::new("wikipedia_en_all", "Wikipedia", "mwoffliner 1.17", crowd.chain(pages))
}

#[test]
fn redirects_to_sections_of_one_page_take_one_place() {
    let redirects = (0..40).map(|number| {
        let title = format!("Frozen pipe burst {number}");
        let link = format!(r#"<a href="./Plumbing#Frost">{title}</a>"#);
        Entry::forwarding(&title.replace(' ', "_"), &title, "./Plumbing#Frost", &link)
    });
    let found = titles(&wiki_with(redirects).home(), "why does a frozen pipe burst");
    assert_eq!(found, ["Plumbing", "Frozen pipe in winter"]);
}

#[test]
fn pages_that_failed_to_download_take_no_place() {
    let placeholders = (0..15).map(|number| {
        let body = format!(
            r#"<section class="intro"><p>Frozen pipe burst {number} could not be fetched.</p></section>
            <section class="advice"><p>Try the site itself.</p></section>"#
        );
        Entry::page(&format!("Frozen_pipe_burst_{number}"), "", &body)
    });
    let home = wiki_with(placeholders).home();
    assert_eq!(titles(&home, "why does a frozen pipe burst"), ["Frozen pipe in winter"]);
    assert!((0.1..0.2).contains(&readable(&home)));
}

#[test]
fn a_forums_lists_of_tags_take_no_place_and_do_not_count_as_unreadable() {
    let lists = (1..=100).map(|number| {
        let body = "<a>Frozen pipe burst</a> <a>A burst frozen pipe</a> <a>Pipe frozen, then burst</a>";
        Entry::page(&format!("questions/tagged/pipe_page={number}"), "Questions tagged frozen pipe", body)
    });
    let body = format!(
        r#"<div id="question-header"><h1>Water in the cellar</h1></div><div id="answers">
        <div class="answer" data-score="3"><div class="js-post-body"><p>A frozen pipe has burst.</p>{}</div></div></div>"#,
        padding()
    );
    let thread = Entry::page("questions/7/water-in-the-cellar", "Water in the cellar", &body);
    let home = Zim::new("diy.stackexchange.com_en_all", "Stack Exchange", "sotoki 3", lists.chain([thread])).home();
    assert_eq!(titles(&home, "why does a frozen pipe burst"), ["Water in the cellar"]);
    assert_eq!(readable(&home), 1.0);
}

#[test]
fn an_archive_of_videos_is_whole_and_every_report_warns_of_it() {
    let talks = ["pipes", "frost"].map(|slug| {
        Entry::forwarding(&format!("index/{slug}"), slug, &format!("../index.html#/watch/{slug}"), "")
            .indexed_as("why a frozen pipe can burst")
    });
    let shell = Entry::file("index.html", "text/html", r#"<div id="app"></div><noscript>Allow scripts.</noscript>"#);
    let home = Zim::new("talks_en_all", "Talks", "youtube2zim 3", talks.into_iter().chain([shell])).home();
    assert_eq!(titles(&home, "why does a frozen pipe burst"), [""; 0]);
    for command in [&["library", "list"][..], &["library", "check"], &["doctor"]] {
        let ran = home.run(command);
        assert!(ran.code == 0 && ran.stdout.contains("it is 0% readable"), "{command:?}: {}", ran.stdout);
    }
}

//! Sites that keep their text in a way of their own.

use rungs::internals::evidence::{Body, Content};
use serde_json::{Value, json};

use super::writer::{Entry, Zim};
use super::{article, ask, assert_answers, found, readable};

#[test]
fn libretexts_answers_from_the_text_behind_its_empty_pages() {
    let page = |id: u32, title: &str, html: &str| {
        let shell = Entry::forwarding(&format!("index/page_{id}"), title, "../index.html#/Bookshelves/Page", "");
        let content = json!({"htmlBody": html}).to_string();
        [shell.indexed_as(html), Entry::file(&format!("content/page_content_{id}.json"), "application/json", content)]
    };
    let text = r#"<p>\( \newcommand{\vecs}[1]{\mathbf{#1}} \)</p>
        <p>Insulin is produced by the pancreas. It needs \(\ce{H2O}\), at a rate of \(\frac{1}{2}\) or \(3\).</p>
        <section class="box-exercise"><p>Insulin is produced by the liver.</p></section>"#;
    let pages =
        [page(7, "4.2: Insulin", text), page(8, "4.E: Hormones (Exercises)", "<p>Bile is made by the heart.</p>")];
    let home =
        Zim::new("libretexts.org_en_med", "LibreTexts", "mindtouch2zim v0.1", pages.into_iter().flatten()).home();

    let insulin = found(&home, "insulin").remove(0);
    let Body::Article(passages) = &insulin.body else { panic!("{insulin:?}") };
    let read = Content::Prose("Insulin is produced by the pancreas. It needs H2O, at a rate of … or 3.".into());
    assert_eq!((insulin.source.title.as_str(), passages.len(), &passages[0].content), ("Insulin", 1, &read));
    assert_eq!(readable(&home), 1.0);

    let [insulin, bile] = ask(&home, ["which organ produces insulin", "which organ makes bile"]);
    assert_answers(&insulin, "pancreas");
    assert_eq!(bile["answer"], Value::Null, "{bile}");
}

fn wikihow(label: &str) -> Zim {
    let section = |number: u8, heading: &str, steps: [&str; 2]| {
        let step = |text| {
            format!(
                r#"<li><div class="mwimg"><img data-src="images/{number}.webp"></div><div class="step_num">1</div>
                <div class="step"><b class="whb">{text}</b><sup class="reference">[1]</sup></div></li>"#
            )
        };
        format!(
            r#"<div class="section steps"><h3><div class="altblock">{label} <span>{number}</span></div>
            <span class="mw-headline">{heading}</span></h3><ol class="steps_list_2">{}</ol></div>"#,
            steps.map(step).concat()
        )
    };
    let body = format!(
        r#"<div id="content_wrapper" role="main"><h1 id="section_0">How to Descale a Kettle</h1>
        <div id="intro"><p>Scale slows a kettle.</p></div>{}{}
        <div id="qa_answered_questions_container"><ul><li>I use petrol.</li></ul></div>
        <div class="section tips"><div id="tips"><ul><li><div>Empty it after use.</div><div>Thanks</div></ul></div></div>
        <div class="section warnings"><div id="warnings"><ul><li><div>Unplug it first.</div></ul></div></div>
        <div class="section thingsyoullneed"><ul><li>A sponge</li></ul></div></div>"#,
        section(1, "Vinegar", ["Pour in vinegar.", "Rinse it."]),
        section(2, "Lemon", ["Add lemon juice.", "Boil it."]),
    );
    Zim::new(
        "wikihow_en_maxi",
        "wikiHow",
        "wikihow2zim 1.2",
        [Entry::page("Descale-a-Kettle", "Descale a Kettle", &body)],
    )
}

#[test]
fn wikihow_gives_its_warnings_first_and_never_runs_two_methods_together() {
    let home = wikihow("Method").home();
    let [reply] = ask(&home, ["how do I descale a kettle"]);
    let steps = "You need: A sponge.\nStep 1. Warning: Unplug it first. Vinegar: Pour in vinegar.\nStep 2. Rinse it.";
    assert_eq!(reply["answer"], steps, "{reply}");

    let page = found(&home, "descale a kettle").remove(0);
    let Body::Guide(guide) = &page.body else { panic!("{page:?}") };
    let headings: Vec<_> = guide.notes.iter().filter_map(|note| note.heading.as_deref()).collect();
    assert_eq!((headings, guide.steps[0].pictures[0].as_str()), (vec!["Lemon", "Lemon", "Tips"], "images/1.webp"));
    assert!(!format!("{guide:?}").contains("petrol"));

    let page = found(&wikihow("Part").home(), "descale a kettle").remove(0);
    assert!(matches!(&page.body, Body::Guide(guide) if guide.steps.len() == 4), "{page:?}");
}

#[test]
fn wiktionary_answers_in_the_language_that_is_meant_and_nothing_else() {
    let entries = [
        article(
            "pain",
            "<h2>English</h2><h3>Etymology</h3><ol><li>From Latin.</ol><h3>Noun</h3><ol>\
             <li>(obsolete) A penalty.<li>An ache or bodily suffering.<ul><li>The pain of the Moon landing.</ul></ol>\
             <h2>French</h2><h3>Etymology 1</h3><h4>Noun</h4><ol><li>bread</ol>",
        ),
        article("Hund", "<details><summary><h2>German</h2></summary><h3>Noun</h3><ol><li>dog, hound</ol></details>"),
        article(
            "burro",
            "<h2>Italian</h2><h3>Noun</h3><ol><li>butter</ol><h2>Spanish</h2><h3>Noun</h3><ol><li>donkey</ol>",
        ),
    ];
    let home = Zim::new("wiktionary_en_all", "Wiktionary", "mwoffliner 1.17", entries).home();
    let replies = ask(
        &home,
        [
            "what does pain mean",
            "what does pain mean in French",
            "what does the word hund mean",
            "what does pain mean in German",
            "what does burro mean",
        ],
    );
    let answers: Value = replies.iter().map(|reply| reply["answer"].clone()).collect();
    assert_eq!(answers, json!(["An ache or bodily suffering.", "bread", "dog, hound", null, null]), "{replies:#?}");
    assert!(found(&home, "what causes pain in the knee").is_empty());
}

#[test]
fn a_novel_or_a_quotation_is_a_lead_and_no_answer() {
    for (name, creator) in [("wikisource_en_all", "Wikisource"), ("wikiquote_en_all", "Wikiquote")] {
        let chapter = article("The Moon/Chapter 6", "<p>Cavor was the first man to land on the Moon.</p>");
        let home = Zim::new(name, creator, "mwoffliner 1.17", [chapter]).home();
        let [reply] = ask(&home, ["who was the first man to land on the Moon"]);
        assert_eq!((&reply["answer"], &reply["leads"][0]["title"]), (&Value::Null, &json!("The Moon/Chapter 6")));
    }
}

#[test]
fn a_crawled_page_is_read_without_its_sites_name_menus_and_comments() {
    let body = r#"<header><p>An official website</p></header><article><h1>Frostbite</h1>
        <p>Frostbite is an injury to the skin that is caused by freezing.</p>
        <div itemscope itemtype="https://schema.org/Comment"><p itemprop="text">Rub snow on it.</p></div></article>"#;
    let page = Entry::page("health.test/frostbite.html", "Frostbite | Health", body);
    let home = Zim::new("health.test_en_all", "Health", "warc2zim 2.2", [page]).home();
    let page = found(&home, "frostbite").remove(0);
    assert!(matches!(&page.body, Body::Article(passages) if passages.len() == 1), "{page:?}");
    let [reply] = ask(&home, ["what is frostbite"]);
    assert_answers(&reply, "an injury to the skin");
    assert_eq!(reply["citations"][0]["title"], "Frostbite");
}

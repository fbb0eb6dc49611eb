//! Pages into passages, on markup in the shape that each scraper writes.

use rungs::internals::evidence::{Body, Cell, Content, Passage};
use rungs::internals::extract::{self, Page};

fn read(html: &str) -> Page {
    extract::read(html, &|address| Some(address.trim_start_matches("../").to_owned()))
}

fn body(html: &str) -> Body {
    let Page::Content { body, .. } = read(html) else { panic!("the page gave nothing") };
    body
}

/// Each passage on one line, after its heading.
fn passages(html: &str) -> Vec<String> {
    let Body::Article(passages) = body(html) else { panic!("the page gave no article") };
    let cell = |cell: &Cell| format!("{}={}", cell.label, cell.value.replace('\n', "/"));
    let line = |Passage { heading, content }: &Passage| {
        let text = match content {
            Content::Prose(text) => text.clone(),
            Content::Item(text) => format!("- {text}"),
            Content::Field(field) => format!("[{}]", cell(field)),
            Content::Row(cells) => cells.iter().map(cell).collect::<Vec<_>>().join("; "),
        };
        heading.as_ref().map_or(text.clone(), |heading| format!("{heading}: {text}"))
    };
    passages.iter().map(line).collect()
}

#[test]
fn a_wiki_page_gives_its_lead_then_its_infobox_sections_and_lists() {
    let html = r#"<h1 id="firstHeading">Kettle</h1><div id="mw-content-text"><style>.a{}</style>
        <div class="hatnote">For the lake, see Kettle Lake.</div>
        <table class="infobox"><tr><th colspan="2">Kettle</th></tr>
          <tr><th>Made of</th><td>Steel<br>Glass<span style="display:none">hidden</span></td></tr>
          <tr><th colspan="2">Power</th></tr><tr><th>Usual</th><td>2&nbsp;kW</td></tr></table>
        <section id="mf-section-0"><p>A <b>kettle</b> boils
          water.<sup class="reference"><a>[1]</a></sup></p></section>
        <details data-level="2"><summary><h2>Use<span class="mw-editsection">[edit]</span></h2></summary>
          <p>It takes 10<sup>5</sup> J, or <math><mi>x</mi></math> cups.</p><ul><li>Tea</li><li>Soup</li></ul></details>
        <div class="navbox">Pots and pans</div><h2>See also</h2><h3>Pots</h3><ul><li>Teapot</li></ul>
        <h2>History</h2><p>It is old.</p><table class="infobox"><tr><th>Made of</th><td>Bronze</td></tr></table>
        <!--htdig_noindex--><div>Scraped from Wikipedia.</div><!--/htdig_noindex--></div>"#;
    let expected = [
        "A kettle boils water.",
        "[Made of=Steel/Glass]",
        "Power: [Usual=2 kW]",
        "Use: It takes 10⁵ J, or … cups.",
        "Use: - Tea",
        "Use: - Soup",
        "History: It is old.",
        "History: [Made of=Bronze]",
    ];
    assert_eq!(passages(html), expected);
}

#[test]
fn a_tables_cells_keep_their_labels_across_spans() {
    let html = r#"<table><caption>Charts</caption>
        <tr><th rowspan="2">Year</th><th colspan="2">Peak</th></tr><tr><th>US</th><th>UK</th></tr>
        <tr><td rowspan="2">1961</td><td>1</td><td>6</td></tr><tr><td></td><td>9</td></tr></table>"#;
    assert_eq!(passages(html), ["Charts: Year=1961; Peak US=1; Peak UK=6", "Charts: Year=1961; Peak UK=9"]);
}

#[test]
fn any_other_page_gives_its_main_text() {
    let html =
        "<nav>Home</nav><div>Menu</div><main><h2>Setup</h2>Plug it in.<script>run()</script></main><footer>©</footer>";
    assert_eq!(passages(html), ["Setup: Plug it in."]);
    assert_eq!(passages("<p>Un\u{AD}closed \u{1B}[2J<p>&lt;b&gt;text"), ["Unclosed [2J", "<b>text"]);
}

#[test]
fn a_page_that_only_forwards_is_a_redirect() {
    let html = r#"<head><meta http-equiv="Refresh" content="0;URL='Kettle'"></head><body><a>Kettle</a></body>"#;
    assert!(matches!(read(html), Page::Redirect(path) if path == "Kettle"));
}

#[test]
fn a_thread_gives_the_accepted_answer_then_the_best_and_never_the_question() {
    let question = r#"<div id="question-header"><h1>Why?</h1></div>
        <div id="question"><div class="js-post-body"><p>The moon is cheese.</p></div></div>"#;
    let answer = |class: &str, score: i32| {
        format!(
            r#"<div class="answer {class}" data-score="{score}"><div class="votecell">{score}</div>
            <div class="js-post-body"><p>Scored {score}.</p></div><div class="comments">Thanks!</div></div>"#
        )
    };
    let answers = [answer("", 3), answer("", -2), answer("", 40), answer("accepted-answer", 1)].concat();
    let Body::Thread(posts) = body(&format!(r#"{question}<div id="answers">{answers}</div>"#)) else { panic!() };
    let texts: Vec<String> = posts.iter().map(|post| post.paragraphs.concat()).collect();
    assert_eq!(texts, ["Scored 1.", "Scored 40.", "Scored 3."]);
    assert!(matches!(read(question), Page::Empty));
}

#[test]
fn a_guide_gives_its_tools_steps_and_warnings_without_comments() {
    let html = r#"<h1 class="guide-title">Fan</h1><div id="guide-intro">
        <div class="introduction-container"><p>Replace the fan.</p></div>
        <ul class="item-list-tools"><li><p>Spudger</p><p>$2.99</p></li></ul></div>
        <ul><li class="step-wrapper"><strong class="stepValue">Step 1</strong><img src="../fan.jpg">
          <div class="step-thumbnails"><img src="../small.jpg"></div>
          <ul class="step-lines"><li class="bullet-line-icon-caution"><p>Unplug it.</p></li><li><p>Lift it.</p></li></ul>
          <div class="js-comment-container"><p>I used a knife.</p></div></li></ul>
        <div class="conclusionText">Work backwards to reassemble.</div>"#;
    let Body::Guide(guide) = body(html) else { panic!() };
    assert_eq!((guide.introduction, guide.tools), (vec!["Replace the fan.".into()], vec!["Spudger".into()]));
    let lines = guide.steps.iter().flat_map(|step| &step.lines).map(|line| (line.text.as_str(), line.warning));
    let expected = [("Unplug it.", true), ("Lift it.", false), ("Work backwards to reassemble.", false)];
    assert_eq!(lines.collect::<Vec<_>>(), expected);
    assert_eq!(guide.steps[0].pictures, ["fan.jpg"]);
}

#[test]
fn markup_that_would_take_minutes_or_gigabytes_is_cut_short() {
    assert!(matches!(read(&"<div>text".repeat(500_000)), Page::Empty));
    let script =
        format!("<script>{}</script><P>Sound.</p>{}", "if(a<b)c();".repeat(3_000), "<B></b><br>".repeat(3_000));
    assert_eq!(passages(&script), ["Sound."]);

    let cells = format!(r#"<td rowspan="60000">{}"#, "x".repeat(500)).repeat(40);
    let Body::Article(rows) = body(&format!("<table><tr>{cells}{}", "<tr>".repeat(60_000))) else { panic!() };
    assert!((100..1_000).contains(&rows.len()), "{}", rows.len());
}

#[test]
fn a_figure_gives_its_table_and_a_stacked_formula_stays_whole() {
    let page = "<main><p>It is <span>H<span><sup></sup><br><sub>2</sub></span>O</span>.</p>\
                <figure><img src=a.png><figcaption>A pan</figcaption></figure>\
                <figure><table><tr><th>Food<th>Time<tr><td>Rice<td>12 min</table></figure></main>";
    assert_eq!(passages(page), ["It is H2O.", "Food=Rice; Time=12 min"]);
}

#[test]
fn readers_comments_are_left_out_however_they_are_marked() {
    for comments in [
        "<div itemscope itemtype=https://schema.org/Comment><div itemprop=text><p>No it does not.</p></div></div>",
        "<ol class=commentlist><li><p>No it does not.</p></ol>",
        "<div id=disqus_thread><p>No it does not.</p></div>",
        "<h2>3 Responses</h2><p>No it does not.</p>",
    ] {
        let page = format!("<main><article class='post comments-open'><p>Rice keeps.</p></article>{comments}</main>");
        assert_eq!(passages(&page), ["Rice keeps."], "{comments}");
    }
}

#[test]
fn a_charge_follows_its_count_and_a_mass_number_keeps_its_place() {
    let page = r#"<p>SO<span style="text-align:left"><sup>2−</sup><br> <sub>4</sub></span>,
        NH<span class="template-chem2-su"><span>+</span><span>4</span></span> and
        <span style="text-align:right"><sup>14</sup><br><sub>6</sub></span>C.</p>"#;
    assert_eq!(passages(page), ["SO4²⁻, NH4⁺ and ¹⁴₆C."]);
}

#[test]
fn a_blogs_table_is_labelled_by_its_bold_row_and_its_figures_caption() {
    let page = "<main><figure class=wp-block-table><table><tr><td><strong>Food</strong><td><strong>Keeps</strong>\
                <tr><td><b>Rice</b><td>2 years</table><figcaption>In the pantry</figcaption></figure></main>";
    assert_eq!(passages(page), ["In the pantry: Food=Rice; Keeps=2 years"]);
}

#[test]
fn an_answer_in_a_list_of_questions_does_not_pass_for_the_whole_page() {
    let page = "<main><p>Rice keeps.</p><div itemscope itemtype=https://schema.org/Answer>\
                <p itemprop=text>Brown rice does not.</p></div></main>";
    assert_eq!(passages(page), ["Rice keeps.", "Brown rice does not."]);
}

//! An iFixit guide: its tools, parts, steps and warnings.

use scraper::ElementRef;

use super::text;
use crate::evidence::{Guide, Step, StepLine};

pub fn title(page: ElementRef<'_>) -> Option<String> {
    text::first(page, &["h1.guide-title"]).map(text::line)
}

/// None unless the page has steps. `link` turns a picture's address into its path in the archive.
pub fn read(page: ElementRef<'_>, link: &dyn Fn(&str) -> Option<String>) -> Option<Guide> {
    let steps = text::select(page, "li.step-wrapper").into_iter().map(|element| step(element, link));
    let mut steps: Vec<Step> = steps.filter(|step| !step.lines.is_empty()).collect();
    if steps.is_empty() {
        return None;
    }
    let closing = lines_of(page, ".conclusionText");
    if !closing.is_empty() {
        let lines = closing.into_iter().map(|text| StepLine { text, warning: false }).collect();
        steps.push(Step { lines, pictures: Vec::new() });
    }
    Some(Guide {
        introduction: text::select(page, ".introduction-container p").into_iter().flat_map(text::lines).collect(),
        tools: text::items(page, ".item-list-tools li"),
        parts: text::items(page, ".item-list-parts li"),
        steps,
        notes: Vec::new(),
    })
}

fn lines_of(page: ElementRef<'_>, css: &'static str) -> Vec<String> {
    text::first(page, &[css]).map(text::lines).unwrap_or_default()
}

fn step(element: ElementRef<'_>, link: &dyn Fn(&str) -> Option<String>) -> Step {
    let lines = text::select(element, "ul.step-lines li > p").into_iter().map(|paragraph| {
        let item = paragraph.parent().and_then(ElementRef::wrap);
        let warning = item.is_some_and(|item| text::has_class(item.value(), "bullet-line-icon-caution"));
        StepLine { text: text::line(paragraph), warning }
    });
    let images = text::select(element, "img:not(.step-thumbnails img, .js-comment-container img)");
    let mut pictures: Vec<String> = images.iter().filter_map(|image| link(image.attr("src")?)).collect();
    pictures.dedup();
    Step { lines: lines.filter(|line| !line.text.is_empty()).collect(), pictures }
}

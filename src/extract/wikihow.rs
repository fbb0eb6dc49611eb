//! A wikiHow article as a guide.

use scraper::ElementRef;

use super::text;
use crate::evidence::{Content, Guide, Passage, Step, StepLine};

/// A run of steps under one heading.
struct Section {
    heading: Option<String>,
    /// It is a way of doing the whole task, and not a part that follows the one before.
    is_method: bool,
    steps: Vec<Step>,
}

pub fn title(page: ElementRef<'_>) -> Option<String> {
    text::first(page, &["h1#section_0", "#content_wrapper h1"]).map(text::line)
}

/// None unless the page has steps. Of several methods only the first is walked through, lest they be done one after
/// another; the others are notes.
pub fn read(page: ElementRef<'_>, link: &dyn Fn(&str) -> Option<String>) -> Option<Guide> {
    let sections = text::select(page, ".section.steps").into_iter().map(|element| Section::read(element, link));
    let mut sections = sections.filter(|section| !section.steps.is_empty());
    let mut steps = sections.next()?.headed_steps();
    let mut notes = Vec::new();
    for section in sections {
        if section.is_method || !notes.is_empty() {
            let lines = section.steps.into_iter().flat_map(|step| step.lines);
            notes.extend(lines.map(|line| note(section.heading.as_deref(), line.text)));
        } else {
            steps.extend(section.headed_steps());
        }
    }
    notes.extend(text::items(page, "#tips li").into_iter().map(|tip| note(Some("Tips"), tip)));
    // The page ends with its warnings, which a listener needs before the first step.
    let warnings = text::items(page, "#warnings li").into_iter().map(|text| StepLine { text, warning: true });
    steps[0].lines.splice(..0, warnings);
    Some(Guide {
        introduction: text::select(page, "#intro p").into_iter().flat_map(text::lines).collect(),
        tools: text::items(page, ".section.thingsyoullneed li"),
        parts: text::items(page, ".section.ingredients li"),
        steps,
        notes,
    })
}

impl Section {
    fn read(element: ElementRef<'_>, link: &dyn Fn(&str) -> Option<String>) -> Self {
        let steps = text::select(element, "ol.steps_list_2 > li").into_iter().filter_map(|item| step(item, link));
        let label = text::first(element, &[".altblock"]).map(text::line).unwrap_or_default();
        Self {
            heading: text::first(element, &["h3 .mw-headline"]).map(text::line).filter(|it| text::can_repeat(it)),
            is_method: label.starts_with("Method"),
            steps: steps.collect(),
        }
    }

    fn headed_steps(mut self) -> Vec<Step> {
        self.steps[0].lines.splice(..0, self.heading.map(|heading| StepLine { text: heading + ":", warning: false }));
        self.steps
    }
}

fn step(item: ElementRef<'_>, link: &dyn Fn(&str) -> Option<String>) -> Option<Step> {
    let lines = text::lines(text::first(item, &[".step"])?).into_iter();
    let lines: Vec<_> = lines.map(|text| StepLine { warning: text.starts_with("Warning:"), text }).collect();
    let images = text::select(item, ".mwimg img");
    let mut pictures: Vec<_> =
        images.iter().filter_map(|image| link(image.attr("data-src").or(image.attr("src"))?)).collect();
    pictures.dedup();
    (!lines.is_empty()).then_some(Step { lines, pictures })
}

fn note(heading: Option<&str>, text: String) -> Passage {
    Passage { heading: heading.map(str::to_owned), content: Content::Prose(text) }
}

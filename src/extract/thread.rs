//! A Stack Exchange thread's answers. The question's own text and all comments are left out.

use std::cmp::Reverse;

use scraper::ElementRef;

use super::text;
use crate::evidence::Post;

pub fn is_thread(page: ElementRef<'_>) -> bool {
    text::first(page, &["#question-header, #question .js-post-body, #question .post .body"]).is_some()
}

pub fn title(page: ElementRef<'_>) -> Option<String> {
    text::first(page, &["#question-header h1"]).map(text::line)
}

/// The accepted answer, then the others by score. Those that readers voted below zero are left out.
pub fn read(page: ElementRef<'_>) -> Vec<Post> {
    let mut answers = text::select(page, "#answers .answer");
    if answers.is_empty() {
        answers = text::select(page, "#answers .post");
    }
    let mut posts: Vec<Post> = answers.into_iter().filter_map(post).filter(|post| post.score >= 0).collect();
    posts.sort_by_key(|post| Reverse((post.accepted, post.score)));
    posts
}

fn post(answer: ElementRef<'_>) -> Option<Post> {
    let paragraphs = text::lines(text::first(answer, &[".js-post-body", ".s-prose", ".body"])?);
    let shown_score = || text::first(answer, &[".js-vote-count", ".reputation .score"]).map(text::line);
    let score = answer.attr("data-score").map(str::to_owned).or_else(shown_score);
    let accepted = ["accepted-answer", "accepted"].iter().any(|class| text::has_class(answer.value(), class))
        || text::first(answer, &[".accepted"]).is_some();
    let score = score.and_then(|score| score.trim().parse().ok()).unwrap_or(0);
    (!paragraphs.is_empty()).then_some(Post { paragraphs, score, accepted })
}

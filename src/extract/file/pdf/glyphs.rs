//! Runs a page's drawing instructions, and gathers its letters into lines.

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, TransformExt, hayro_syntax, interpret_page,
};
use unicode_normalization::UnicodeNormalization;

use super::line::{Line, Page};
use crate::extract::file::marker;

/// Gaps, in units of the font's size: between words, between cells, and the widest after an item's marker.
const SPACE: f32 = 0.15;
const GUTTER: f32 = 1.1;
const INDENT: f32 = 4.0;
/// The width of a bullet, in points. A page with more such shapes has a drawing.
const DOT: std::ops::Range<f64> = 2.0..6.0;
const MOST_DOTS: usize = 200;
/// A glyph's own units.
const EM: f32 = 1000.0;

pub fn read<'a>(page: &hayro_syntax::page::Page<'a>, cache: &InterpreterCache<'a>) -> Page {
    let (width, height) = page.render_dimensions();
    let area = Rect::new(0.0, 0.0, width.into(), height.into());
    let upright = page.initial_transform(true).to_kurbo();
    let mut context = Context::new(upright, area, cache, page.xref(), InterpreterSettings::default());
    let mut device = Lines { page: Page { height, ..Page::default() }, area, ..Lines::default() };
    interpret_page(page, &mut context, &mut device);
    device.mark_items();
    device.page
}

#[derive(Default)]
struct Lines {
    page: Page,
    area: Rect,
    /// The centres of the small shapes, which may be bullets.
    dots: Vec<Point>,
    after_space: bool,
    /// The last letter and its left edge. Some programs make bold by drawing it twice.
    last: (String, f32),
}

impl Lines {
    /// Browsers draw a bullet as a shape, and not as a letter.
    fn mark_items(&mut self) {
        for line in &mut self.page.lines {
            let (left, baseline, size) = (f64::from(line.left), f64::from(line.baseline), f64::from(line.size));
            let before = Rect::new(left - 1.6 * size, baseline - 0.6 * size, left - 0.3 * size, baseline);
            if self.dots.iter().any(|dot| before.contains(*dot)) && !marker::opens(&line.text) {
                line.text.insert_str(0, "• ");
            }
        }
    }

    fn add(&mut self, glyph: &Glyph<'_>, transform: Affine, bold: bool) {
        let [across, slope, _, up, left, baseline] = transform.as_coeffs().map(|value| value as f32);
        // Watermarks and thumb tabs are turned, and printers' notes lie off the page.
        if across <= 0.0 || slope.abs() > 0.1 * across || !self.area.contains((left, baseline)) {
            return;
        }
        let text = match glyph.as_unicode() {
            Some(BfString::Char(letter)) => letter.to_string(),
            Some(BfString::String(letters)) => letters,
            None => {
                self.page.unknown_glyphs += 1;
                char::REPLACEMENT_CHARACTER.to_string()
            }
        };
        if text.chars().all(|letter| letter.is_whitespace() || letter.is_control()) {
            self.after_space = true;
            return;
        }
        let is_ligature = text.starts_with(|letter| ('\u{fb00}'..='\u{fb06}').contains(&letter));
        let text = if is_ligature { text.nfkc().collect() } else { text };
        let advance = match glyph {
            Glyph::Outline(glyph) => glyph.advance_width(),
            Glyph::Type3(glyph) => glyph.advance_width(),
        };
        let right = left + advance.unwrap_or(EM / 2.0) * across;
        self.place(Line { text, left, right, baseline, size: up.abs() * EM, bold });
    }

    fn place(&mut self, letter: Line) {
        let after_space = std::mem::take(&mut self.after_space);
        let (last, last_left) = std::mem::replace(&mut self.last, (letter.text.clone(), letter.left));
        let Some(line) = self.page.lines.last_mut().filter(|line| line.is_level_with(&letter)) else {
            return self.page.lines.push(letter);
        };
        let (size, gap) = (line.size.max(letter.size), letter.left - line.right);
        if last == letter.text && (letter.left - last_left).abs() < 0.08 * size {
            return;
        }
        let follows_marker = gap > SPACE * size && gap < INDENT * size && is_a_marker(&line.text);
        if gap < -size || gap > GUTTER * size && !follows_marker {
            return self.page.lines.push(letter);
        }
        // An unused soft hyphen is drawn as a space with no width.
        if gap > size * if after_space { SPACE / 4.0 } else { SPACE } {
            line.text.push(' ');
        }
        // A bullet or a raised mark does not set the line's font.
        if follows_marker || line.text.chars().nth(2).is_none() && letter.size > line.size {
            (line.size, line.baseline, line.bold) = (letter.size, letter.baseline, letter.bold);
        }
        line.bold &= letter.bold || !letter.text.starts_with(char::is_alphanumeric);
        line.text.push_str(&letter.text);
        line.right = line.right.max(letter.right);
    }
}

/// An item's, or a heading's number such as "4.2".
fn is_a_marker(text: &str) -> bool {
    let is_outline = text.contains('.') && text.chars().all(|letter| letter == '.' || letter.is_ascii_digit());
    text.len() <= 8 && (is_outline || marker::is_bare(text))
}

/// Type 1 fonts do not say.
fn is_bold(glyph: &Glyph<'_>) -> bool {
    let Glyph::Outline(glyph) = glyph else { return false };
    glyph.font_data().is_some_and(|font| {
        font.weight.is_some_and(|weight| weight >= 600) || font.postscript_name.is_some_and(|it| it.contains("Bold"))
    })
}

impl<'a> Device<'a> for Lines {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        // Text that is filled and stroked comes twice.
        if matches!(mode, DrawMode::Stroke(_)) {
            return;
        }
        let bold = run.glyphs().first().is_some_and(|glyph| is_bold(glyph));
        run.glyphs().iter().for_each(|glyph| self.add(glyph, props.transform * glyph.transform(), bold));
    }

    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {
        self.page.has_picture = true;
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, _: &DrawMode) {
        let bounds = props.transform.transform_rect_bbox(path.bounding_box());
        let is_a_dot = DOT.contains(&bounds.width()) && (bounds.width() - bounds.height()).abs() < 0.5;
        if is_a_dot && self.dots.len() < MOST_DOTS {
            self.dots.push(bounds.center());
        }
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn pop_clip(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}

//! Text and its place on a page, in points from the top left corner.

/// Letters that follow each other on one baseline. A wide gap ends it, so each cell and column has its own.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    /// Of its font.
    pub size: f32,
    /// All of it is.
    pub bold: bool,
}

#[derive(Debug, Default)]
pub struct Page {
    /// In the order in which they are drawn, which is mostly the order of reading.
    pub lines: Vec<Line>,
    pub height: f32,
    pub has_picture: bool,
    /// How many stand for no letter that their font names.
    pub unknown_glyphs: usize,
}

impl Line {
    pub fn words(&self) -> usize {
        self.text.split(' ').count()
    }

    pub fn is_level_with(&self, other: &Self) -> bool {
        (self.baseline - other.baseline).abs() < 0.55 * self.size.max(other.size)
    }
}

impl Page {
    pub fn letters(&self) -> usize {
        self.lines.iter().map(|line| line.text.len()).sum()
    }

    /// It has no more text than a scanner stamps on it.
    pub fn is_blank(&self) -> bool {
        self.letters() < 30
    }

    pub fn is_scanned(&self) -> bool {
        self.has_picture && self.is_blank()
    }
}

/// The size that most letters have, to half a point.
pub fn usual_size<'a>(lines: impl Iterator<Item = &'a Line>) -> f32 {
    let mut letters = std::collections::BTreeMap::<u32, usize>::new();
    lines.for_each(|line| *letters.entry((line.size * 2.0).round() as u32).or_default() += line.text.len());
    letters.into_iter().max_by_key(|(_, count)| *count).map_or(10.0, |(size, _)| size as f32 / 2.0)
}

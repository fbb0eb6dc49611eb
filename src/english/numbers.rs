//! Numbers as they are said and written: "a hundred and two point five", "1 1/2", "two and a half million".

use super::tokens::{Cursor, TIGHT_DASH};
use super::words;

const SCALES: [(&str, f64); 4] = [("thousand", 1e3), ("million", 1e6), ("billion", 1e9), ("trillion", 1e12)];

/// The parts that a whole is cut into, in the singular and the plural.
const PARTS: [(&str, u32); 15] = [
    ("half|halves", 2),
    ("third|thirds", 3),
    ("quarter|quarters|fourth|fourths", 4),
    ("fifth|fifths", 5),
    ("sixth|sixths", 6),
    ("seventh|sevenths", 7),
    ("eighth|eighths", 8),
    ("ninth|ninths", 9),
    ("tenth|tenths", 10),
    ("eleventh|elevenths", 11),
    ("twelfth|twelfths", 12),
    ("sixteenth|sixteenths", 16),
    ("twentieth|twentieths", 20),
    ("hundredth|hundredths", 100),
    ("thousandth|thousandths", 1000),
];

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: f64,
    /// It was given with a fraction, so what comes of it is best given with one too.
    pub has_fraction: bool,
}

pub fn number(words: &mut Cursor<'_>) -> Option<Number> {
    let (mut value, mut has_fraction) = match words.attempt(fraction) {
        Some(part) => (part, true),
        None => {
            let whole = decimal(words)?;
            let part = if whole.fract() == 0.0 { words.attempt(and_a_fraction) } else { None };
            (whole + part.unwrap_or(0.0), part.is_some())
        }
    };
    // "Half a million", "2.5 billion", "two dozen".
    let multiple = |words: &mut Cursor<'_>| {
        if has_fraction {
            words.skip("a|of a");
        }
        words.choose(&SCALES).or_else(|| words.choose(&[("hundred", 100.0), ("dozen", 12.0)]))
    };
    if let Some(multiple) = words.attempt(multiple) {
        (value, has_fraction) = (value * multiple, false);
    }
    Some(Number { value, has_fraction })
}

/// What follows a whole number in "two and a half", "1 and a 1/2" and "1-1/2".
pub fn and_a_fraction(words: &mut Cursor<'_>) -> Option<f64> {
    if words.skip("and") {
        words.attempt(fraction).filter(|part| *part < 1.0)
    } else {
        words.skip(TIGHT_DASH);
        words.take(slashed).filter(|part| *part < 1.0)
    }
}

fn fraction(words: &mut Cursor<'_>) -> Option<f64> {
    let has_article = words.skip("a|an");
    if let Some(value) = words.take(slashed) {
        return Some(value);
    }
    let is_one = has_article || words.sees("half|quarter");
    let count = if is_one { 1.0 } else { below_a_hundred(words).or_else(|| words.take(figures))? };
    Some(count / f64::from(words.choose(&PARTS)?))
}

fn slashed(token: &str) -> Option<f64> {
    let (above, below) = token.split_once('/')?;
    Some(figures(above)? / figures(below).filter(|below| *below > 0.0)?)
}

fn decimal(words: &mut Cursor<'_>) -> Option<f64> {
    let whole = if words.sees("point") { 0.0 } else { words.take(figures).or_else(|| cardinal(words))? };
    if !words.skip("point") {
        return Some(whole);
    }
    let mut digits = String::new();
    while let Some(more) = words.expect("oh|o|nought").map(|()| 0.0).or_else(|| below_a_hundred(words)) {
        digits += &more.to_string();
    }
    let digits = if digits.is_empty() { words.take(|token| figures(token).and(Some(token)))?.into() } else { digits };
    format!("{whole}.{digits}").parse().ok()
}

pub fn figures(token: &str) -> Option<f64> {
    let is_figures = token.chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
    is_figures.then(|| token.replace(',', "").parse().ok())?
}

/// A whole number in words.
fn cardinal(words: &mut Cursor<'_>) -> Option<f64> {
    let group = |words: &mut Cursor<'_>| Some((below_a_thousand(words)?, words.choose(&SCALES).unwrap_or(1.0)));
    let (count, mut last_scale) = group(words)?;
    let mut total = count * last_scale;
    while last_scale > 1.0 {
        let smaller = |words: &mut Cursor<'_>| {
            words.skip("and");
            (!words.is_at(fraction)).then(|| group(words))?.filter(|(count, scale)| count * scale < last_scale)
        };
        let Some((count, scale)) = words.attempt(smaller) else { break };
        (total, last_scale) = (total + count * scale, scale);
    }
    Some(total)
}

fn below_a_thousand(words: &mut Cursor<'_>) -> Option<f64> {
    let is_one = |words: &mut Cursor<'_>| {
        words.skip("a");
        (words.sees("hundred|dozen") || words.is_at(|words| words.choose(&SCALES))).then_some(1.0)
    };
    let count = below_a_hundred(words).or_else(|| words.attempt(is_one))?;
    if !words.skip("hundred") {
        return Some(count);
    }
    // In "two hundred and three hundred" and "two hundred and three quarters", the three belongs to what follows.
    let rest = words.attempt(|words| {
        words.skip("and");
        (!words.is_at(fraction)).then(|| below_a_hundred(words))?.filter(|_| !words.sees("hundred"))
    });
    Some(count * 100.0 + rest.unwrap_or(0.0))
}

pub fn below_a_hundred(words: &mut Cursor<'_>) -> Option<f64> {
    let value = words.take(small_cardinal)?;
    let ones = |token| small_cardinal(token).filter(|ones| value >= 20.0 && (1.0..10.0).contains(ones));
    Some(value + words.take(ones).unwrap_or(0.0))
}

pub fn small_cardinal(word: &str) -> Option<f64> {
    words::is_cardinal(word).then(|| words::number(word)?.parse().ok())?
}

/// Two pairs of digits, as years and ovens are spoken of: "nineteen sixty nine", "three fifty", "one oh two".
pub fn in_pairs(words: &mut Cursor<'_>) -> Option<f64> {
    let hundreds = below_a_hundred(words)?;
    let has_nought = words.skip("oh|o");
    Some(hundreds * 100.0 + below_a_hundred(words).filter(|rest| (*rest < 10.0) == has_nought)?)
}

/// "Fourth", "twenty first" or "21st", up to thirty-nine.
pub fn ordinal(words: &mut Cursor<'_>) -> Option<f64> {
    let tens = words.choose(&[("twenty", 20.0), ("thirty", 30.0)]);
    let last = words.take(|token| match token {
        "thirtieth" => Some(30.0),
        _ if words::is_cardinal(token) || figures(token).is_some() => None,
        _ => words::number(token)?.parse().ok(),
    })?;
    tens.map_or(Some(last), |tens| (last < 10.0).then_some(tens + last))
}

/// In figures, with at most this many decimals.
pub fn in_figures(value: f64, decimals: usize) -> String {
    // Adding nought takes the sign off a negative zero.
    let text = format!("{:.decimals$}", rounded(value, decimals) + 0.0);
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

/// Halves go up, as at school, though 2.675 is stored as a little less.
pub fn rounded(value: f64, decimals: usize) -> f64 {
    let scale = 10f64.powi(decimals as i32);
    if value.fract() == 0.0 { value } else { (value * scale * (1.0 + 4.0 * f64::EPSILON)).round() / scale }
}

/// Whether two results differ by no more than the noise of floating point.
pub fn is_same(one: f64, other: f64) -> bool {
    (one - other).abs() <= 64.0 * f64::EPSILON * one.abs().max(other.abs())
}

/// "3/8" or "2 2/3", if a positive value is just such a fraction, with a denominator no larger than this.
pub fn as_fraction(value: f64, largest_denominator: u32) -> Option<String> {
    let below =
        (1..=largest_denominator).map(f64::from).find(|below| is_same(value * below, (value * below).round()))?;
    let (whole, above) = (value.trunc(), (value.fract() * below).round());
    let whole = if whole > 0.0 { in_figures(whole, 0) + " " } else { String::new() };
    (below > 1.0 && value > 0.0).then(|| format!("{whole}{above}/{below}"))
}

/// "A half", "an eighth" or "three quarters".
pub fn fraction_in_words(above: u32, below: u32) -> Option<String> {
    let mut names = PARTS.iter().find(|(_, parts)| *parts == below)?.0.split('|');
    match above {
        1 => names.next().map(with_article),
        _ => Some(format!("{} {}", words::cardinal(above as usize)?, names.nth(1)?)),
    }
}

/// For the names of parts and units.
pub fn with_article(name: &str) -> String {
    let is_vowel = name.starts_with(['a', 'e', 'i', 'o']) && !name.starts_with("eu") || name.starts_with("hour");
    format!("{} {name}", if is_vowel { "an" } else { "a" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::english::tokens::tokens;

    fn spelled_out(value: usize) -> String {
        let word = |value| words::cardinal(value).unwrap();
        let (head, joint, rest) = match value {
            ..=20 => return word(value).to_owned(),
            21..100 => (word(value / 10 * 10).to_owned(), "-", value % 10),
            100..1000 => (format!("{} hundred", word(value / 100)), " and ", value % 100),
            1000..1_000_000 => (spelled_out(value / 1000) + " thousand", " ", value % 1000),
            _ => (spelled_out(value / 1_000_000) + " million", " ", value % 1_000_000),
        };
        if rest == 0 { head } else { format!("{head}{joint}{}", spelled_out(rest)) }
    }

    #[test]
    fn any_whole_number_is_read_from_its_words_and_from_its_figures() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let digits = random.u32(1..10);
            let value = random.usize(..10_usize.pow(digits));
            for text in [spelled_out(value), in_figures(value as f64, 0)] {
                let read = Cursor::new(&tokens(&text)).read_all(number);
                assert_eq!(read.map(|number| number.value), Some(value as f64), "{text}");
            }
        }
    }
}

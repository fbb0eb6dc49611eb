//! A number with its unit: reading one, reckoning with it, and writing it as a person would round it.

use super::numbers::{self, Number, in_figures, is_same, rounded};
use super::tokens::{Cursor, TIGHT_DASH, tokens};
use super::units::{self, Dimension, Unit};

/// Beyond this, floating point no longer counts by ones.
const LARGEST_EXACT: f64 = 9e15;
const LARGE_NAMES: [&str; 5] = ["quadrillion", "quintillion", "sextillion", "septillion", "octillion"];
const SMALLEST: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub struct Quantity {
    pub value: f64,
    pub unit: Option<&'static Unit>,
    pub has_fraction: bool,
    /// It rests on something inexact, such as the length of a month in days.
    is_rough: bool,
}

/// How closely a result that does not come out even is given.
#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    /// To two decimals, as for a bill.
    Sum,
    /// To three digits, which is as well as anything at home is measured.
    Measure,
}

impl Quantity {
    pub fn new(value: f64, unit: Option<&'static Unit>) -> Self {
        Self { value, unit, has_fraction: false, is_rough: false }
    }

    pub fn plain(value: f64) -> Self {
        Self::new(value, None)
    }

    /// "12", "$4.50", "three quarters of a cup", "an hour and a half", "five foot ten".
    pub fn read(words: &mut Cursor<'_>) -> Option<Self> {
        let mut quantity = simple(words)?;
        let Some(unit) = quantity.unit.filter(|_| quantity.value.fract() == 0.0) else { return Some(quantity) };
        let bare_fraction = |words: &mut Cursor<'_>| {
            let part = words.sees("and").then(|| numbers::and_a_fraction(words))??;
            (!words.is_at(unit_of_a_fraction)).then_some(part)
        };
        if let Some(part) = words.attempt(bare_fraction) {
            return Some(Self { value: quantity.value + part, has_fraction: true, ..quantity });
        }
        let mut last = unit;
        while let Some((rest, smaller)) = words.attempt(|words| remainder(words, last)) {
            (quantity.value, last) = (quantity.value + rest * smaller.size / unit.size, smaller);
        }
        Some(quantity)
    }

    /// The two ends of the first amount in a text, which are the same unless it is a range.
    pub fn range_in(text: &str) -> Option<(Self, Self)> {
        let signed = |words: &mut Cursor<'_>| {
            let sign = if words.skip("-|–|minus") { -1.0 } else { 1.0 };
            Self::read(words).map(|quantity| quantity.with_value(sign * quantity.value))
        };
        let range = |words: &mut Cursor<'_>| {
            let low = signed(words)?;
            if !words.skip(TIGHT_DASH) && !words.skip("to|and|or|–") {
                return Some(Some((low, low)));
            }
            let Some(high) = signed(words) else { return Some(Some((low, low))) };
            let low = Self { unit: low.unit.or(high.unit), ..low };
            // In "2 to 3 million" the first number is not what it seems.
            Some(
                high.to(low.unit)
                    .filter(|high| (low.value..low.value.abs() * 100.0).contains(&high.value))
                    .map(|high| (low, high)),
            )
        };
        Cursor::new(&tokens(text)).find_all(range).into_iter().next()?
    }

    pub fn with_value(self, value: f64) -> Self {
        Self { value, ..self }
    }

    pub fn roughly(self) -> Self {
        Self { is_rough: true, ..self }
    }

    pub fn dimension(self) -> Dimension {
        self.unit.map_or(units::NONE, |unit| unit.dimension)
    }

    pub fn is_in(self, singular: &str) -> bool {
        self.unit.is_some_and(|unit| unit.is(singular))
    }

    fn size(self) -> f64 {
        self.unit.map_or(1.0, |unit| unit.size)
    }

    /// In another unit of the same dimension. With none, a percentage becomes a plain number.
    pub fn to(self, unit: Option<&'static Unit>) -> Option<Self> {
        let target = Self { unit, ..self };
        if unit == self.unit {
            return Some(self);
        }
        let offset = |unit: Option<&Unit>| unit.map_or(0.0, Unit::offset);
        let by_calendar = |unit: Option<&Unit>| unit.is_some_and(Unit::follows_the_calendar);
        let value = (self.value + offset(self.unit)) * self.size() / target.size() - offset(unit);
        // The offsets leave noise in the last places.
        let value = if self.dimension() == units::TEMPERATURE { rounded(value, 9) } else { value };
        let is_rough = self.is_rough || by_calendar(self.unit) != by_calendar(unit);
        (self.dimension() == target.dimension() && value.is_finite()).then_some(Self { value, is_rough, ..target })
    }

    /// In the first one's unit. "80 plus 10 percent" is 88.
    pub fn plus(self, other: Self) -> Option<Self> {
        let is_share = other.is_in("percent") && !self.is_in("percent");
        let added = if is_share { self.times(other)? } else { other }.to(self.unit)?;
        let largest = self.value.abs().max(added.value.abs());
        // Subtracting magnifies the noise in the last places.
        let sum = rounded(self.value + added.value, 14_usize.saturating_sub(largest.max(1.0).log10() as usize));
        let is_third = |quantity: Self| quantity.has_fraction || !is_same(quantity.value, rounded(quantity.value, 8));
        let value = if is_third(self) || is_third(added) { self.value + added.value } else { sum };
        let mixes_scales = self.dimension() == units::TEMPERATURE && self.unit != other.unit;
        (largest < LARGEST_EXACT && !mixes_scales).then(|| self.joined(added, value, self.unit))
    }

    pub fn minus(self, other: Self) -> Option<Self> {
        self.plus(other.with_value(-other.value))
    }

    pub fn times(self, other: Self) -> Option<Self> {
        self.scaled(other, 1)
    }

    pub fn over(self, other: Self) -> Option<Self> {
        self.scaled(other, -1)
    }

    fn scaled(self, other: Self, power: i8) -> Option<Self> {
        let apply = |left: f64, right: f64| if power > 0 { left * right } else { left / right };
        let (mine, theirs) = (self.dimension(), other.dimension());
        let dimension: Dimension = std::array::from_fn(|at| mine[at] + power * theirs[at]);
        let size = apply(self.size(), other.size());
        let unit = match [self.unit, other.unit].into_iter().flatten().find(|unit| unit.dimension == dimension) {
            _ if dimension == units::NONE => None,
            Some(unit) => Some(unit),
            None => Some(Unit::fitting(dimension, size)?),
        };
        let value = apply(self.value, other.value) * (size / unit.map_or(1.0, |unit| unit.size));
        let is_sound = value.is_finite() && ![mine, theirs].contains(&units::TEMPERATURE);
        is_sound.then(|| self.joined(other, value, unit))
    }

    fn joined(self, other: Self, value: f64, unit: Option<&'static Unit>) -> Self {
        let (has_fraction, is_rough) = (self.has_fraction || other.has_fraction, self.is_rough || other.is_rough);
        Self { value, unit, has_fraction, is_rough }
    }

    /// "84", "1 1/3 cups", "about 8.05 kilometres". Nothing if it is too large or too small to say.
    pub fn written(self, rounding: Rounding) -> Option<String> {
        let number = self.figures(rounding)?;
        let Some(unit) = self.unit else { return Some(number) };
        let country = if rounding == Rounding::Measure && unit.is_us_measure() { "US " } else { "" };
        Some(if self.value < 1.0 && number.contains('/') {
            format!("{number} of {}", numbers::with_article(&format!("{country}{}", unit.name(false))))
        } else {
            format!("{number} {country}{}", unit.name(!matches!(number.as_str(), "1" | "about 1")))
        })
    }

    fn figures(self, rounding: Rounding) -> Option<String> {
        let (value, size) = (self.value, self.value.abs());
        if size >= LARGEST_EXACT {
            let thousands = size.log10() as usize / 3;
            let name = LARGE_NAMES.get(thousands - 5)?;
            return Some(format!("about {} {name}", in_figures(value / 1000f64.powi(thousands as i32), 2)));
        }
        if !(size >= SMALLEST || size == 0.0) {
            return None;
        }
        let is_money = self.unit.is_some_and(Unit::is_money);
        let largest_denominator = match self.unit {
            Some(unit) if unit.is_us_measure() => 16,
            _ if self.has_fraction && rounding == Rounding::Sum && !is_money && !self.is_in("percent") => 100,
            _ => 1,
        };
        let is_handy =
            |fraction: &String| self.has_fraction || ["/2", "/3", "/4", "/8"].iter().any(|end| fraction.ends_with(end));
        if let Some(fraction) = numbers::as_fraction(value, largest_denominator).filter(is_handy) {
            return Some(fraction);
        }
        let three_digits = (2.0 - size.max(SMALLEST).log10().floor()).max(0.0) as usize;
        let (most_if_even, otherwise) = match rounding {
            _ if self.is_rough => (0, three_digits.saturating_sub(1)),
            _ if is_money => (2, 2),
            // A tenth of a degree matters in a fever, and not in an oven.
            _ if self.dimension() == units::TEMPERATURE => (2, usize::from(size < 120.0)),
            Rounding::Sum => (three_digits.max(6), three_digits.max(2)),
            Rounding::Measure => (three_digits.max(2), three_digits),
        };
        let is_even = !self.is_rough && is_same(value, rounded(value, most_if_even));
        let mut figures = in_figures(value, if is_even { most_if_even } else { otherwise });
        if is_money && figures.rsplit_once('.').is_some_and(|(_, cents)| cents.len() == 1) {
            figures.push('0');
        }
        Some(if is_even { figures } else { format!("about {figures}") })
    }

    /// "5 feet 11 inches": whole units, and the rest in a smaller one.
    pub fn written_with(self, smaller: &'static Unit) -> Option<String> {
        let total = self.to(Some(smaller)).filter(|total| (0.0..LARGEST_EXACT).contains(&total.value))?.value;
        let each = Some(self.size() / smaller.size).filter(|each| *each > 1.0 && is_same(*each, each.round()))?.round();
        let parts = [((total.round() / each).floor(), self.unit), (total.round() % each, Some(smaller))];
        let said = parts.into_iter().filter(|(count, _)| *count > 0.0);
        let said: Vec<String> =
            said.filter_map(|(count, unit)| Self::new(count, unit).written(Rounding::Sum)).collect();
        let about = if is_same(total, total.round()) && !self.is_rough { "" } else { "about " };
        (!said.is_empty()).then(|| format!("{about}{}", said.join(" ")))
    }
}

fn simple(words: &mut Cursor<'_>) -> Option<Quantity> {
    let currency = if words.sees("$|£|€") { Unit::read(words) } else { None };
    let in_pairs = |words: &mut Cursor<'_>| {
        let (value, unit) = (numbers::in_pairs(words)?, Unit::read(words)?);
        [units::TEMPERATURE, units::VOLTAGE].contains(&unit.dimension).then(|| Quantity::new(value, Some(unit)))
    };
    if let Some(quantity) = words.attempt(in_pairs) {
        return Some(quantity);
    }
    let Some(Number { value, has_fraction }) = words.attempt(numbers::number) else {
        words.expect("a|an")?;
        return Some(Quantity::new(1.0, Some(Unit::read(words)?)));
    };
    let inches = |words: &mut Cursor<'_>| {
        words.expect("in").filter(|()| words.sees("in|to|into|)")).map(|()| Unit::named("inch"))
    };
    let unit = currency.or_else(|| if has_fraction { words.attempt(unit_of_a_fraction) } else { Unit::read(words) });
    Some(Quantity { has_fraction, ..Quantity::new(value, unit.or_else(|| words.attempt(inches))) })
}

fn unit_of_a_fraction(words: &mut Cursor<'_>) -> Option<&'static Unit> {
    words
        .attempt(|words| words.expect("a|an|of a|of an").and_then(|()| Unit::read(words)))
        .or_else(|| Unit::read(words))
}

/// The "15 minutes" of "2 hours 15 minutes", or the "ten" of "five foot ten".
fn remainder(words: &mut Cursor<'_>, larger: &'static Unit) -> Option<(f64, &'static Unit)> {
    let is_joined = words.skip("and");
    let rest = simple(words)?;
    let unit = rest.unit.or_else(|| larger.subdivision().filter(|_| !is_joined))?;
    (unit.dimension == larger.dimension && unit.size < larger.size && rest.value * unit.size < larger.size)
        .then_some((rest.value, unit))
}

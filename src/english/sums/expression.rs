//! Arithmetic in words or signs, worked out as it is read. Powers bind before products, and products before sums.

use crate::english::numbers::{as_fraction, in_figures};
use crate::english::quantity::Quantity;
use crate::english::tokens::{Cursor, TIGHT_CROSS, TIGHT_DASH};
use crate::english::units::{self, Unit};
use crate::english::{numbers, words};

#[derive(Clone)]
pub struct Expression {
    pub quantity: Quantity,
    /// In figures and signs.
    pub shown: String,
    /// Something was worked out. "9/11", "1939-45" and "2x4" have values, but are more likely names.
    pub is_worked: bool,
    /// It says what is measured, as in "a cup of flour".
    pub names_a_substance: bool,
    binding: Binding,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Power,
    Single,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    Power,
    Remainder,
}

const ADDING: [(&str, Operator); 2] =
    [("plus|+|add|added to", Operator::Plus), ("minus|-|take away|subtract|less", Operator::Minus)];
const MULTIPLYING: [(&str, Operator); 3] = [
    ("times|times by|x|*|×|multiplied by|lots of", Operator::Times),
    ("divided by|divide by|over|/|÷|out of", Operator::Over),
    ("mod|modulo", Operator::Remainder),
];
/// What multiplies the amount after it, and the amount before it.
const MULTIPLES: [(&str, f64); 4] =
    [("double|twice|double of", 2.0), ("triple|treble|thrice", 3.0), ("quadruple", 4.0), ("halve", 0.5)];
const MULTIPLIED: [(&str, f64); 4] = [("doubled", 2.0), ("tripled", 3.0), ("quadrupled", 4.0), ("halved|in half", 0.5)];

impl Expression {
    pub fn of(quantity: Quantity) -> Self {
        let fraction = as_fraction(quantity.value, 1000).filter(|_| quantity.has_fraction);
        let number = fraction.unwrap_or_else(|| in_figures(quantity.value, 9));
        let shown = match quantity.unit {
            Some(unit) if unit.is("percent") => format!("{number}%"),
            // "Five foot ten" is no round number of feet.
            Some(unit)
                if !number.contains('/') && !numbers::is_same(quantity.value, numbers::rounded(quantity.value, 6)) =>
            {
                let in_two_units = unit.subdivision().and_then(|smaller| quantity.written_with(smaller));
                in_two_units.unwrap_or_else(|| format!("{number} {}", unit.name(true)))
            }
            Some(unit) => {
                let country = if unit.is_us_measure() { "US " } else { "" };
                format!("{number} {country}{}", unit.name(!(quantity.value > 0.0 && quantity.value <= 1.0)))
            }
            None => number,
        };
        Self { quantity, shown, is_worked: false, names_a_substance: false, binding: Binding::Single }
    }

    pub fn number(value: f64) -> Self {
        Self::of(Quantity::plain(value))
    }

    pub fn apply(self, operator: Operator, right: Self) -> Option<Self> {
        let (one, other) = (self.quantity, right.quantity);
        let plain = |value: f64| {
            (one.unit.is_none() && other.unit.is_none() && value.is_finite()).then(|| one.with_value(value))
        };
        let is_whole = |value: f64| value.fract() == 0.0 && (0.0..1e15).contains(&value);
        let (sign, binding, quantity) = match operator {
            Operator::Plus => ("+", Binding::Sum, one.plus(other)?),
            Operator::Minus => ("-", Binding::Sum, one.minus(other)?),
            Operator::Times => ("×", Binding::Product, one.times(other)?),
            Operator::Over => ("÷", Binding::Product, one.over(other)?),
            Operator::Power => {
                let power = plain(one.value.powf(other.value)).filter(|power| power.value != 0.0 || one.value == 0.0);
                ("^", Binding::Power, power?)
            }
            Operator::Remainder if is_whole(one.value) && is_whole(other.value) => {
                ("mod", Binding::Product, plain(one.value % other.value)?)
            }
            Operator::Remainder => return None,
        };
        let left_shown = self.bracketed(self.binding < binding || operator == Operator::Power);
        Some(Self {
            quantity,
            shown: format!("{left_shown} {sign} {}", right.bracketed(right.binding <= binding)),
            is_worked: true,
            names_a_substance: self.names_a_substance || right.names_a_substance,
            binding,
        })
    }

    fn bracketed(&self, is_needed: bool) -> String {
        if is_needed && self.binding != Binding::Single { format!("({})", self.shown) } else { self.shown.clone() }
    }

    fn function(self, name: &str, value: f64) -> Option<Self> {
        let shown = format!("{name}({})", self.shown);
        (self.quantity.unit.is_none() && value.is_finite()).then(|| Self {
            shown,
            is_worked: true,
            ..Self::number(value)
        })
    }
}

pub fn sum(words: &mut Cursor<'_>) -> Option<Expression> {
    let mut left = product(words)?;
    loop {
        if words.skip(TIGHT_DASH) {
            // "10-20% of 50" and "1-2 times 3" are ranges, so this dash is a minus only before a lone number.
            let right = product(words).filter(|right| !right.is_worked && right.quantity.unit.is_none())?;
            left = Expression { is_worked: left.is_worked, ..left.apply(Operator::Minus, right)? };
        } else if let Some(operator) = words.choose(&ADDING) {
            left = left.apply(operator, product(words)?)?;
        } else {
            return Some(left);
        }
    }
}

fn product(words: &mut Cursor<'_>) -> Option<Expression> {
    let mut left = power(words)?;
    loop {
        if words.skip(TIGHT_CROSS) {
            let right = power(words)?;
            let is_worked = left.is_worked || left.quantity.value.max(right.quantity.value) > 12.0;
            left = Expression { is_worked, ..left.apply(Operator::Times, right)? };
        } else if let Some(operator) = words.choose(&MULTIPLYING) {
            left = left.apply(operator, power(words)?)?;
        } else if [units::LENGTH, units::AREA].contains(&left.quantity.dimension()) && words.is_at(further_side) {
            left = left.apply(Operator::Times, further_side(words)?)?;
        } else {
            return Some(left);
        }
    }
}

/// As in "10 feet by 12 feet".
fn further_side(words: &mut Cursor<'_>) -> Option<Expression> {
    words.expect("by")?;
    Quantity::read(words).filter(|side| side.dimension() == units::LENGTH).map(Expression::of)
}

fn power(words: &mut Cursor<'_>) -> Option<Expression> {
    // In signs, -3^2 is -9. In words, minus three squared is 9.
    if words.skip("-") {
        return power(words).map(negated);
    }
    let base = operand(words)?;
    let ordinal = |words: &mut Cursor<'_>| {
        words.expect("to the|raised to the")?;
        let exponent = numbers::ordinal(words)?;
        words.skip("power");
        Some(exponent)
    };
    if let Some(exponent) = words.choose(&[("squared|²", 2.0), ("cubed|³", 3.0)]).or_else(|| words.attempt(ordinal)) {
        base.apply(Operator::Power, Expression::number(exponent))
    } else if words.skip("^|* *|to the power of|to the power|raised to the power of") {
        base.apply(Operator::Power, power(words)?)
    } else if let Some(multiple) = words.choose(&MULTIPLIED) {
        base.apply(Operator::Times, Expression::number(multiple))
    } else {
        Some(base)
    }
}

fn negated(positive: Expression) -> Expression {
    let shown = format!("-{}", positive.bracketed(true));
    Expression { quantity: positive.quantity.with_value(-positive.quantity.value), shown, ..positive }
}

fn operand(words: &mut Cursor<'_>) -> Option<Expression> {
    if words.skip("(") {
        let inner = sum(words)?;
        return words.expect(")").map(|()| inner);
    }
    if words.skip("minus|negative") {
        return operand(words).map(negated);
    }
    if let Some(multiple) = words.choose(&MULTIPLES) {
        return Expression::number(multiple).apply(Operator::Times, power(words)?);
    }
    words.skip("the");
    type Root = fn(f64) -> f64;
    let roots: [(&str, (&str, Root)); 2] = [
        ("square root of|square root|root|sqrt|√", ("√", f64::sqrt)),
        ("cube root of|cubed root of", ("∛", f64::cbrt)),
    ];
    if let Some((sign, root)) = words.choose(&roots) {
        let inner = operand(words)?;
        let value = root(inner.quantity.value);
        return inner.function(sign, value);
    }
    if let Some(exponent) = words.choose(&[("square of", 2.0), ("cube of", 3.0)]) {
        return operand(words)?.apply(Operator::Power, Expression::number(exponent));
    }
    if words.skip("pi|π") {
        return Some(Expression { shown: "π".into(), ..Expression::number(std::f64::consts::PI) });
    }
    share_or_amount(words)
}

/// An amount, or a share of what follows: "two thirds of ninety", "30 percent off 50".
fn share_or_amount(words: &mut Cursor<'_>) -> Option<Expression> {
    let amount = Expression::of(
        words.attempt(Quantity::read).or_else(|| words.expect("a|an").and_then(|()| percentage(words)))?,
    );
    let is_percentage = amount.quantity.is_in("percent");
    let is_fraction = amount.quantity.has_fraction && amount.quantity.unit.is_none();
    if is_percentage && words.skip("off|off of|discount on|less than") {
        return power(words)?.apply(Operator::Minus, amount);
    }
    if is_percentage && words.skip("more than|on top of") {
        return power(words)?.apply(Operator::Plus, amount);
    }
    if is_percentage && words.skip("of|tip on|tip for|tax on") || is_fraction && words.skip("of") {
        let whole = power(words)?;
        // Half of 75 is 37.5, and half of three quarters is three eighths.
        let has_fraction = whole.quantity.has_fraction;
        let mut share = amount.apply(Operator::Times, whole)?;
        share.quantity.has_fraction = has_fraction;
        return Some(share);
    }
    let is_measured = [units::VOLUME, units::MASS].contains(&amount.quantity.dimension());
    Some(Expression { names_a_substance: is_measured && words.attempt(substance).is_some(), ..amount })
}

pub fn percentage(words: &mut Cursor<'_>) -> Option<Quantity> {
    Quantity::read(words).filter(|quantity| quantity.is_in("percent"))
}

/// "Of brown sugar".
fn substance(words: &mut Cursor<'_>) -> Option<()> {
    words.expect("of")?;
    plain_word(words)?;
    plain_word(words);
    Some(())
}

/// A word that means nothing to any rule here.
pub fn plain_word(words: &mut Cursor<'_>) -> Option<()> {
    let means_something = words.is_at(numbers::number)
        || words.is_at(Unit::read)
        || words.is_at(|words| words.choose(&ADDING).or_else(|| words.choose(&MULTIPLYING)))
        || words.is_at(|words| words.choose(&MULTIPLIED));
    let is_plain = |word: &str| {
        word.chars().all(char::is_alphabetic) && !words::is_stop_word(word) && !words::PREPOSITIONS.has(word)
    };
    words.take(|word| (!means_something && is_plain(word)).then_some(()))
}

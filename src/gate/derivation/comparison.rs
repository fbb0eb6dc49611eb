//! Which of two things is bigger or earlier, and by how much.

use super::premise::Premise;
use super::years;
use crate::english::dates::Period;
use crate::english::quantity::{Quantity, Rounding};
use crate::english::units::{Dimension, Unit};

/// Sources round and measure differently, so amounts that are closer than this share decide nothing.
const LEAST_GAP: f64 = 0.01;
/// A whole number below this, with no unit, is a count and exact.
const LARGEST_EXACT_COUNT: f64 = 1000.0;

#[derive(Clone)]
pub struct Comparison {
    pub names: [String; 2],
    pub measure: Measure,
    /// It asks for the larger amount or the later date.
    pub wants_more: bool,
    pub wish: Wish,
}

#[derive(Clone, Copy)]
pub enum Measure {
    Date,
    /// From a birth and a death.
    Lifetime,
    /// Of one of these dimensions. With none listed, of any that both things share.
    Amount(&'static [Dimension]),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wish {
    Which,
    /// Whether it is the first thing.
    Whether,
    /// By how much it is the first thing.
    Difference,
}

impl Comparison {
    pub(super) fn decide(&self, premises: &[Premise]) -> Option<String> {
        let (first_is_more, difference) = match (self.measure, premises) {
            (Measure::Date, [one, other]) => by_date(one.date()?, other.date()?)?,
            (Measure::Lifetime, [birth, death, other_birth, other_death]) => {
                by_amount(lifetime(birth, death)?, lifetime(other_birth, other_death)?)?
            }
            (Measure::Amount(dimensions), [one, other]) => {
                let fits =
                    |(least, _): &(Quantity, _)| dimensions.is_empty() || dimensions.contains(&least.dimension());
                by_amount(one.amount().filter(fits)?, other.amount()?)?
            }
            _ => return None,
        };
        let is_the_first = first_is_more == self.wants_more;
        match self.wish {
            Wish::Which => Some(self.names[usize::from(!is_the_first)].clone()),
            Wish::Whether => Some(if is_the_first { "Yes" } else { "No" }.to_owned()),
            Wish::Difference => difference.filter(|_| is_the_first),
        }
    }
}

/// Whether the first is later, and the time between them. Nothing if they overlap.
fn by_date(one: Period, other: Period) -> Option<(bool, Option<String>)> {
    let is_later = one.first > other.last;
    let (earlier, later) = if is_later { (other, one) } else { (one, other) };
    (earlier.last < later.first).then(|| (is_later, years::elapsed(earlier, later)))
}

fn lifetime(birth: &Premise, death: &Premise) -> Option<(Quantity, Quantity)> {
    let (born, died) = birth.date().zip(death.date()).filter(|_| birth.is_on_the_page_of(death))?;
    let years = |from, to: jiff::civil::Date| {
        Some(Quantity::new(f64::from(to.since(from).ok()?.get_days()) / 365.25, Some(Unit::named("year"))))
    };
    years(born.last, died.first).zip(years(born.first, died.last))
}

/// Whether the first is larger, and the difference if neither is a range. Nothing if they are too close to tell.
fn by_amount(one: (Quantity, Quantity), other: (Quantity, Quantity)) -> Option<(bool, Option<String>)> {
    if one.0.unit.is_some() != other.0.unit.is_some() {
        return None;
    }
    let is_converted = one.0.unit != other.0.unit;
    let other = (other.0.to(one.0.unit)?, other.1.to(one.0.unit)?);
    let is_larger = one.0.value > other.1.value;
    let (smaller, larger) = if is_larger { (other.1, one.0) } else { (one.1, other.0) };
    let is_exact = larger.unit.is_none() && larger.value < LARGEST_EXACT_COUNT;
    let least_gap = if is_exact { 0.0 } else { LEAST_GAP * larger.value.abs() };
    let is_a_range = one.0.value != one.1.value || other.0.value != other.1.value;
    let difference = larger
        .minus(smaller)
        .map(|gap| if is_converted { gap.roughly() } else { gap })
        .filter(|_| !is_a_range)
        .and_then(|gap| gap.written(Rounding::Measure));
    (larger.value - smaller.value > least_gap).then_some((is_larger, difference))
}

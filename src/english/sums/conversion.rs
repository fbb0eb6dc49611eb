//! An amount in another unit, and one that follows from two others, as amps do from watts and volts.

use super::expression::{Expression, Operator, plain_word, sum};
use super::{OPENINGS, ORDERS, Worked};
use crate::english::quantity::{Quantity, Rounding};
use crate::english::tokens::Cursor;
use crate::english::units::{self, Unit};

const CONVERTING: &str = "convert|change|turn|how far is|how long is|how tall is|how high is|how heavy is|how fast is|\
    how big is|how hot is|how cold is|how warm is|what temperature is|i weigh|i am|i'm|it is|it's|if it is|if it's";
/// What a thing does with power. What it can take or should have is a question of safety, and no sum.
const USING: &str = "draw|use|pull";

#[derive(Clone, Copy)]
enum Target {
    Unit(&'static Unit),
    /// "Feet and inches".
    Pair(&'static Unit, &'static Unit),
    Decimal,
    Fraction,
}

pub fn question(words: &mut Cursor<'_>) -> Option<Worked> {
    if let Some(rate) = words.attempt(rate) {
        return Some(rate);
    }
    let (source, target, mut second) = words.attempt(target_first).or_else(|| source_first(words))?;
    if second.is_none() {
        second = words.attempt(condition);
    }
    let source = match (second, target) {
        (None, _) => source,
        (Some(second), Target::Unit(unit) | Target::Pair(unit, _)) => combined(source, second, unit)?,
        (Some(_), _) => return None,
    };
    words.skip("is");
    convert(source, target)
}

/// "How do you convert inches to centimetres". Scales of temperature have no one rate.
fn rate(words: &mut Cursor<'_>) -> Option<Worked> {
    words.skip("how to|how do you|how do i|how can i|how can you|how would you|how would i|help me");
    words.expect(
        "convert|change|what is the conversion of|what is the conversion from|what is the conversion between",
    )?;
    let from = Unit::read(words).filter(|unit| unit.dimension != units::TEMPERATURE)?;
    words.expect("to|into|and")?;
    let one = Quantity::new(1.0, Some(from));
    let Worked { problem, answer } = convert(Expression::of(one), Target::Unit(Unit::read(words)?))?;
    Some(Worked { answer: format!("{answer} for {problem}"), problem })
}

type Parts = (Expression, Target, Option<Expression>);

/// "How many ounces are in a pound", "how many amps does a 2 kilowatt heater draw on 240 volts".
fn target_first(words: &mut Cursor<'_>) -> Option<Parts> {
    let electrical =
        [("current|amperage", "amp"), ("power|wattage", "watt"), ("voltage", "volt"), ("resistance", "ohm")];
    let target = if words.skip("what is the") {
        let name = words.choose(&electrical)?;
        words.skip("of");
        Target::Unit(Unit::named(name))
    } else {
        words.expect("how many|what amount of").and_then(|()| target(words))?
    };
    let has_subject = words.skip("does|do|will|would");
    words.skip("are|is|are there|is there");
    words.skip("in|for|to|per|make|make up|equal|equals|go into|go in|equal to|from");
    let bare_unit =
        |words: &mut Cursor<'_>| Unit::read(words).map(|unit| Expression::of(Quantity::new(1.0, Some(unit))));
    let after_article = |words: &mut Cursor<'_>| words.expect("a|an").and_then(|()| sum(words));
    let source = words.attempt(sum).or_else(|| words.attempt(after_article)).or_else(|| bare_unit(words))?;
    if has_subject && !words.skip("have|make|equal") {
        while !words.skip(USING) {
            plain_word(words)?;
        }
        return Some((source, target, Some(condition(words)?)));
    }
    // "A 10 amp load at 120 volts".
    let second = words.attempt(|words| plain_word(words).and_then(|()| condition(words)));
    Some((source, target, second))
}

/// "5 miles in km", "convert 1500 watts at 120 volts to amps".
fn source_first(words: &mut Cursor<'_>) -> Option<Parts> {
    words.skip("how do i|how do you");
    words.longest([OPENINGS, ORDERS, CONVERTING].map(|phrases| (phrases, ())).into_iter());
    let (source, second) = (sum(words)?, words.attempt(condition));
    words.expect(
        "in|to|into|as|converted to|is how many|equals how many|is what in|equal in|what is that in|, what is that in|\
         be in|is in|is equal to how many|how many|, how many",
    )?;
    let target = target(words)?;
    words.skip("is that|is it");
    Some((source, target, second))
}

fn condition(words: &mut Cursor<'_>) -> Option<Expression> {
    words.expect("at|on|for|and|with|in|over")?;
    let supply = |words: &mut Cursor<'_>| {
        words.expect("a|an")?;
        sum(words).filter(|_| words.skip("circuit|outlet|socket|supply|battery|system|line"))
    };
    words.attempt(supply).or_else(|| sum(words))
}

fn target(words: &mut Cursor<'_>) -> Option<Target> {
    let forms = [("a decimal|decimal|decimals", Target::Decimal), ("a fraction|fraction|fractions", Target::Fraction)];
    if let Some(form) = words.choose(&forms) {
        return Some(form);
    }
    let unit = Unit::read(words)?;
    let smaller = words.attempt(|words| words.expect("and").and_then(|()| Unit::read(words)));
    Some(smaller.map_or(Target::Unit(unit), |smaller| Target::Pair(unit, smaller)))
}

/// The product or the quotient of two amounts, whichever is of the kind that is asked for.
fn combined(one: Expression, other: Expression, wanted: &Unit) -> Option<Expression> {
    let dimensions = [one.quantity.dimension(), other.quantity.dimension(), wanted.dimension];
    let ways = [(&one, Operator::Times, &other), (&one, Operator::Over, &other), (&other, Operator::Over, &one)];
    let mut results =
        ways.into_iter().filter_map(|(left, operator, right)| left.clone().apply(operator, right.clone()));
    results
        .find(|result| result.quantity.dimension() == wanted.dimension)
        .filter(|_| !dimensions.contains(&units::NONE))
}

fn convert(mut source: Expression, target: Target) -> Option<Worked> {
    let answer = match target {
        Target::Unit(unit) => {
            let unit = resolve_ambiguity(&mut source, unit)?;
            let is_idle = source.quantity.unit == Some(unit) && !source.is_worked;
            source.quantity.to(Some(unit)).filter(|_| !is_idle)?.written(Rounding::Measure)?
        }
        Target::Pair(larger, smaller) => source.quantity.to(Some(larger))?.written_with(smaller)?,
        Target::Decimal | Target::Fraction => {
            let mut plain = source.quantity.to(None)?;
            plain.has_fraction = matches!(target, Target::Fraction);
            plain.written(Rounding::Sum).filter(|answer| !plain.has_fraction || !answer.contains('.'))?
        }
    };
    Some(Worked { problem: source.shown, answer })
}

/// Ounces beside a volume are fluid ounces, and bare degrees are those of the other scale. Gives the target's unit.
fn resolve_ambiguity(source: &mut Expression, target: &'static Unit) -> Option<&'static Unit> {
    let given = source.quantity;
    let mut mean = |name: &str| {
        let mut meant = given;
        meant.unit = Some(Unit::named(name));
        let is_plain = !source.is_worked && !source.names_a_substance;
        is_plain.then(|| *source = Expression::of(meant)).map(|()| target)
    };
    if given.is_in("ounce") && target.dimension == units::VOLUME {
        mean("fluid ounce")
    } else if given.is_in("degree") && target.is("degree Celsius") {
        mean("degree Fahrenheit")
    } else if given.is_in("degree") && target.is("degree Fahrenheit") {
        mean("degree Celsius")
    } else if source.names_a_substance && (given.dimension(), target.dimension) != (units::VOLUME, units::VOLUME) {
        // A cup of flour is not eight ounces, nor a pound of gold sixteen.
        None
    } else if target.is("ounce") && given.dimension() == units::VOLUME {
        Some(Unit::named("fluid ounce"))
    } else {
        Some(target)
    }
}

//! The ways of asking for a sum.

use super::expression::{Expression, Operator, percentage, plain_word, sum};
use super::{OPENINGS, ORDERS, Worked};
use crate::english::numbers;
use crate::english::quantity::{Quantity, Rounding};
use crate::english::tokens::Cursor;
use crate::english::units::Unit;

type Rule = fn(&mut Cursor<'_>) -> Option<Expression>;

pub fn question(words: &mut Cursor<'_>) -> Option<Worked> {
    let is_ordered = words.skip(ORDERS);
    words.skip(OPENINGS);
    let rules: [Rule; 9] =
        [added, with_a_verb, shared, of_a_list, times_into, remainder, as_a_share, times_table, evenly];
    let whole = |rule: Rule| {
        words.attempt(|words| {
            let expression =
                rule(words).filter(|expression| expression.is_worked || is_ordered && !is_bare(expression))?;
            words.skip("equal|equals|equal to|make|makes|come to|is|be|=|is what|equals what|is how much|each");
            words.skip(",");
            words.skip("how much is that|what is that|what do i get|what do you get");
            words.is_done().then_some(expression)
        })
    };
    let Expression { quantity, shown, .. } = rules.into_iter().find_map(whole)?;
    Some(Worked { problem: shown, answer: quantity.written(Rounding::Sum)? })
}

/// "Which is bigger, 3/4 or 2/3", "what is heavier, a kilo or two pounds".
pub fn comparison(words: &mut Cursor<'_>) -> Option<Worked> {
    words.expect("which is|what is")?;
    let wants_more = words.choose(&[
        ("bigger|larger|greater|more|longer|heavier|faster|further|farther|hotter", true),
        ("smaller|less|shorter|lighter|slower|colder", false),
    ])?;
    words.skip(",|:");
    let one = sum(words)?;
    words.expect("or|, or")?;
    let other = sum(words)?;
    let (first, second) = (one.quantity.value, other.quantity.to(one.quantity.unit)?.value);
    let chosen = if (first > second) == wants_more { &one } else { &other };
    let answer = if numbers::is_same(first, second) { "They are the same".into() } else { chosen.shown.clone() };
    let is_plain = !one.names_a_substance && !other.names_a_substance;
    is_plain.then(|| Worked {
        problem: format!("the {} of {} and {}", if wants_more { "larger" } else { "smaller" }, one.shown, other.shown),
        answer,
    })
}

fn is_bare(expression: &Expression) -> bool {
    !expression.shown.contains([' ', '/'])
}

/// A whole expression, or "eleven and twelve".
fn added(words: &mut Cursor<'_>) -> Option<Expression> {
    let first = sum(words)?;
    if first.is_worked || !words.skip("and") {
        return Some(first);
    }
    first.apply(Operator::Plus, sum(words).filter(|second| !second.is_worked)?)
}

/// "144/12". What does not go evenly may be a date or a blood pressure.
fn evenly(words: &mut Cursor<'_>) -> Option<Expression> {
    let (above, below) = words.take(|token| token.split_once('/'))?;
    let [above, below] = [above, below].map(|part| numbers::figures(part).map(Expression::number));
    above?
        .apply(Operator::Over, below?)
        .filter(|result| result.quantity.value > 1.0 && result.quantity.value.fract() == 0.0)
}

fn with_a_verb(words: &mut Cursor<'_>) -> Option<Expression> {
    // The verb, what stands between its two amounts, and whether they come in the other order than in signs.
    let verbs = [
        ("add", ("to", Operator::Plus, true)),
        ("subtract|take|take away|deduct", ("from|away from|off", Operator::Minus, true)),
        ("multiply|times", ("by|and|with", Operator::Times, false)),
        ("divide", ("by", Operator::Over, false)),
        ("increase", ("by", Operator::Plus, false)),
        ("decrease|reduce", ("by", Operator::Minus, false)),
    ];
    let (between, operator, is_reversed) =
        words.choose(&verbs).unwrap_or(("less than|fewer than", Operator::Minus, true));
    let first = sum(words)?;
    words.expect(between)?;
    let second = sum(words)?;
    if is_reversed { second.apply(operator, first) } else { first.apply(operator, second) }
}

/// "Split 90 dollars three ways", "75 euros shared among four people".
fn shared(words: &mut Cursor<'_>) -> Option<Expression> {
    let has_verb = words.skip("split|share|divide");
    let whole = words.attempt(sum).or_else(|| words.expect("a|an").and_then(|()| sum(words)))?;
    words.attempt(|words| (!words.sees("split|shared|divided|evenly|equally")).then(|| plain_word(words))?);
    (words.skip("split|shared|divided") || has_verb).then_some(())?;
    words.skip("evenly|equally");
    let has_preposition = words.skip("between|among|amongst|by|into|in");
    words.skip("the");
    let count = Quantity::read(words).filter(|count| count.unit.is_none() && count.value.fract() == 0.0)?;
    if has_preposition {
        words.skip("equal");
        words.expect("of us").or_else(|| plain_word(words));
    } else {
        words.expect("ways")?;
    }
    whole.apply(Operator::Over, Expression::of(count))
}

fn of_a_list(words: &mut Cursor<'_>) -> Option<Expression> {
    #[derive(Clone, Copy)]
    enum Wanted {
        Sum,
        Product,
        Average,
        Difference,
    }
    words.skip("the");
    let wanted = words.choose(&[
        ("sum of|total of|add|add up|add together", Wanted::Sum),
        ("product of", Wanted::Product),
        ("average of|mean of", Wanted::Average),
        ("difference between|difference of", Wanted::Difference),
    ])?;
    let mut items = vec![sum(words)?];
    while words.skip(",|and|, and") {
        items.push(sum(words)?);
    }
    words.skip("together");
    let count = Some(items.len()).filter(|count| *count > 1)?;
    let mut items = items.into_iter();
    let first = items.next()?;
    let folded = |operator| items.clone().try_fold(first.clone(), |total, item| total.apply(operator, item));
    match wanted {
        Wanted::Sum => folded(Operator::Plus),
        Wanted::Product => folded(Operator::Times),
        Wanted::Average => folded(Operator::Plus)?.apply(Operator::Over, Expression::number(count as f64)),
        Wanted::Difference if count > 2 => None,
        Wanted::Difference => folded(Operator::Minus)
            .filter(|difference| difference.quantity.value >= 0.0)
            .or_else(|| items.clone().next()?.apply(Operator::Minus, first.clone())),
    }
}

/// "How many times does 7 go into 91", "how many quarter cups in a pint".
fn times_into(words: &mut Cursor<'_>) -> Option<Expression> {
    words.expect("how many|how many times does|how many times can|how many times will")?;
    let part = sum(words)?;
    words.expect("go into|fit into|go in|in|are in|are there in|make")?;
    sum(words)?.apply(Operator::Over, part).filter(|count| count.quantity.unit.is_none())
}

fn remainder(words: &mut Cursor<'_>) -> Option<Expression> {
    words.expect("the remainder when|the remainder of|remainder of")?;
    let whole = Quantity::read(words)?;
    words.expect("is divided by|divided by")?;
    Expression::of(whole).apply(Operator::Remainder, Expression::of(Quantity::read(words)?))
}

/// "What percent of 80 is 20", "20 is what percent of 80", "what percentage is 18 out of 24".
fn as_a_share(words: &mut Cursor<'_>) -> Option<Expression> {
    const PERCENT: &str = "percent|percentage|per cent|%";
    // The opening "what" has been read.
    let mut share = if !words.skip(PERCENT) {
        let part = sum(words)?;
        words
            .expect("is what")
            .and_then(|()| words.expect(PERCENT))
            .or_else(|| words.expect("as a percentage|as a percent"))?;
        words.expect("of")?;
        part.apply(Operator::Over, sum(words)?)?
    } else if words.skip("of") {
        let whole = sum(words)?;
        words.expect("is")?;
        sum(words)?.apply(Operator::Over, whole)?
    } else {
        words.expect("is")?;
        let part = Some(*words).filter(|words| !words.is_at(percentage)).and_then(|_| sum(words))?;
        if words.skip("of") { part.apply(Operator::Over, sum(words)?)? } else { part }
    };
    (share.quantity, share.is_worked) = (share.quantity.to(Some(Unit::named("percent")))?, true);
    Some(share)
}

/// "Seven eights".
fn times_table(words: &mut Cursor<'_>) -> Option<Expression> {
    let count = numbers::below_a_hundred(words)?;
    let each = words
        .take(|word| numbers::small_cardinal(word.strip_suffix("xes").map_or(word.strip_suffix('s')?, |_| "six")))?;
    Expression::number(count).apply(Operator::Times, Expression::number(each))
}

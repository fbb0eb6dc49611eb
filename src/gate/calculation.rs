//! Sums and conversions of units. Spoken words are turned into an expression, and `fend` works it out.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use regex::Regex;

use super::proposal::{Bar, Ground, Proposal};
use crate::clock::Deadline;
use crate::english::words::{self, pattern};
use crate::understand::Question;

/// A tower of powers must not hold up the ladder.
const TIME_ALLOWED: Duration = Duration::from_millis(200);
const STEPS_ALLOWED: u32 = 2_000;
const LONGEST_RESULT: usize = 60;

/// What people say, and what `fend` calls it. Months and years have no fixed length, so they are not here.
const UNITS: &str = "millimeter millimetre mm=mm, centimeter centimetre cm=cm, meter metre m=m, kilometer kilometre km=km, \
    inch inche=inches, foot feet ft=feet, yard=yards, mile=miles, milligram mg=mg, gram g=g, kilogram kilo kg=kg, \
    ounce oz=ounces, pound lb=pounds, stone=stone, tonne=tonnes, milliliter millilitre ml=ml, liter litre l=liters, \
    teaspoon tsp=teaspoons, tablespoon tbsp=tablespoons, floz=floz, cup=cups, pint=pints, quart=quarts, gallon=gallons, \
    second=seconds, minute=minutes, hour=hours, day=days, week=weeks, celsius centigrade c=°C, fahrenheit f=°F, \
    kelvin=kelvin, mph=mph, kph=km/h, knot=knots, acre=acres, hectare=hectares, watt=watts, kilowatt kw=kW, \
    horsepower=hp, psi=psi, bar=bar, byte=bytes, bit=bits";
/// These are larger in Britain, so the answer says which is meant.
const US_MEASURES: [&str; 7] = ["teaspoons", "tablespoons", "floz", "cups", "pints", "quarts", "gallons"];

const OPERATORS: [(&str, &str); 16] = [
    ("to the power of", "^"),
    ("square root of", "sqrt"),
    ("multiplied by", "*"),
    ("divided by", "/"),
    ("percent of", "% of"),
    ("per cent of", "% of"),
    ("half of", "0.5 *"),
    ("squared", "^ 2"),
    ("cubed", "^ 3"),
    ("times", "*"),
    ("plus", "+"),
    ("minus", "-"),
    ("over", "/"),
    ("x", "*"),
    ("×", "*"),
    ("÷", "/"),
];

static OPENING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:what is|what are|how much is|calculate|compute|work out|convert) (?:the )?"));
static ARITHMETIC: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[\d.,()+*/^ -]|sqrt|% of)+$"));
/// "9/11" and "1939-45" are names, so a slash or a dash counts only with space around it.
static OPERATION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[\d)] ?(?:[+*^]|% of) ?[\d(s-]|[\d)] [/-] [\d(s-]|sqrt"));
/// "Twenty five" as two numbers side by side, and a comma that may be a decimal point.
static AMBIGUOUS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d \d|\d,\d{1,2}(?:\D|$)"));
static CONVERSIONS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let amount = r"(?<amount>(?:-|minus )?\d[\d,]*(?:[./]\d+)?|half an? |an? ) ?(?<from>[a-z]+)";
    [
        pattern(&format!(r"^{amount} (?:in|to|into) (?<to>[a-z]+)$")),
        pattern(&format!(r"^how many (?<to>[a-z]+) (?:(?:are|is) )?(?:there )?(?:in |to |make )?{amount}$")),
    ]
});

/// Stops a sum that has had both its time and its steps, so that a busy machine alone stops none.
struct Patience {
    deadline: Deadline,
    steps: AtomicU32,
}

impl fend_core::Interrupt for Patience {
    fn should_interrupt(&self) -> bool {
        self.steps.fetch_add(1, Ordering::Relaxed) > STEPS_ALLOWED && self.deadline.passed()
    }
}

pub fn calculate(question: &Question) -> Option<Proposal> {
    let spoken = question.text().to_lowercase().replace("fluid ounces", "floz").replace("fluid ounce", "floz");
    let spoken = spoken.replace("degrees ", "").replace('°', " ");
    let in_digits = spoken.split_whitespace().map(|word| {
        let is_ordinal = word.ends_with("th") || matches!(word, "first" | "second" | "third");
        words::number(word).filter(|_| !is_ordinal && !words::has_digit(word)).unwrap_or_else(|| word.to_owned())
    });
    let spoken = in_digits.collect::<Vec<_>>().join(" ");
    let spoken = OPENING.replace(&spoken, "");
    if AMBIGUOUS.is_match(&spoken) {
        return None;
    }
    let (shown, text) = conversion(&spoken).or_else(|| arithmetic(&spoken))?;
    let grounds = vec![Ground::Working(format!("{shown} = {text}"))];
    Some(Proposal { text, grounds, confidence: 1.0, bar: Bar::fixed(1.0) })
}

fn arithmetic(spoken: &str) -> Option<(String, String)> {
    let padded = format!(" {spoken} ");
    let replaced =
        OPERATORS.iter().fold(padded, |text, (said, sign)| text.replace(&format!(" {said} "), &format!(" {sign} ")));
    let expression = replaced.trim();
    if !ARITHMETIC.is_match(expression) || !OPERATION.is_match(expression) {
        return None;
    }
    Some((expression.to_owned(), evaluate(&format!("({expression}) to 6 dp"))?))
}

fn conversion(spoken: &str) -> Option<(String, String)> {
    let found = CONVERSIONS.iter().find_map(|pattern| pattern.captures(spoken))?;
    let (from, to) = (unit(&found["from"])?, unit(&found["to"])?);
    let amount = match found["amount"].trim() {
        "a" | "an" => "1".to_owned(),
        "half a" | "half an" => "0.5".to_owned(),
        digits => digits.replace("minus ", "-"),
    };
    let value = evaluate(&format!("((({amount}) {from}) to {to}) to 4 dp"))?;
    let number = value.split(' ').take_while(|part| !part.starts_with(char::is_alphabetic) || *part == "about");
    let number: Vec<&str> = number.filter(|part| !part.starts_with('°')).collect();
    let named = |unit: &str| {
        let country = if US_MEASURES.contains(&unit) { "US " } else { "" };
        format!("{country}{}", unit.replace("floz", "fluid ounces"))
    };
    Some((format!("{amount} {}", named(from)), format!("{} {}", number.join(" "), named(to))))
}

fn unit(said: &str) -> Option<&'static str> {
    let singular = said.strip_suffix('s').filter(|singular| singular.len() > 1);
    let mut units = UNITS.split(", ").filter_map(|entry| entry.trim().split_once('='));
    units.find(|(names, _)| names.split(' ').any(|name| name == said || Some(name) == singular)).map(|(_, unit)| unit)
}

fn evaluate(expression: &str) -> Option<String> {
    let mut context = fend_core::Context::new();
    let result = fend_core::evaluate_with_interrupt(
        expression,
        &mut context,
        &Patience { deadline: Deadline::after(TIME_ALLOWED), steps: AtomicU32::new(0) },
    )
    .ok()?;
    let result = result.get_main_result().replace("approx.", "about");
    let vanished = result == "about 0" || result.starts_with("about 0 ");
    let imaginary = result.strip_suffix('i').is_some_and(|rest| !rest.ends_with(char::is_alphabetic));
    (result.len() <= LONGEST_RESULT && !vanished && !imaginary).then_some(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn worked_out(question: &str) -> Option<String> {
        calculate(&Question::new(question).unwrap()).map(|answer| answer.text)
    }

    #[test]
    fn sums_and_conversions_are_worked_out() {
        for (question, answer) in [
            ("what's twelve times 7", "84"),
            ("15 percent of 80", "12"),
            ("what is 1,000 divided by 8?", "125"),
            ("what is the square root of 144", "12"),
            ("10 divided by 3", "about 3.333333"),
            ("how many ounces are in a pound", "16 ounces"),
            ("convert 212 degrees fahrenheit to celsius", "100 °C"),
            ("what is minus 40 c in f", "-40 °F"),
            ("5 miles in km", "about 8.0467 km"),
            ("how many teaspoons in a tablespoon", "3 US teaspoons"),
            ("how many cups in half a gallon", "8 US cups"),
        ] {
            assert_eq!(worked_out(question).as_deref(), Some(answer), "{question}");
        }
    }

    #[test]
    fn what_only_looks_like_a_sum_is_left_to_the_ladder() {
        for question in [
            "what is 9/11",
            "what is 1984",
            "how many days in a year",
            "how many grams in a cup",
            "how many players in a team",
            "1 divided by 0",
            "twenty five plus 1",
            "1,5 plus 1",
            "9 ^ 9 ^ 9 ^ 9",
        ] {
            assert_eq!(worked_out(question), None, "{question}");
        }
    }
}

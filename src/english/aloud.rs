//! Figures and signs as a person reads them out: units, fractions, ranges and minus signs.
//!
//! A number counts only where it stands alone, so codes, phone numbers and model numbers stay as they are.
//! So does the unit of a dose.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::numbers::{fraction_in_words, with_article};
use super::tokens::{Cursor, tokens, with_plain_fractions};
use super::units::Unit;
use super::words::{self, Lexicon, pattern};

/// Other pairs of numbers around a slash are more often dates, scores or sizes.
const USUAL_DENOMINATORS: [u32; 5] = [2, 3, 4, 8, 16];

/// After these, figures are a label and not an amount.
static LABELS: Lexicon = Lexicon::new(
    "code pin password number no model part serial phone call dial extension type size grade version channel flight \
     route form section figure table",
);
/// After these, "3/4" is a day.
static BEFORE_A_DAY: Lexicon = Lexicon::new("on until since dated");

const SIGNS: [(&str, &str); 9] = [
    ("±", " plus or minus "),
    ("≈", " about "),
    ("≥", " at least "),
    ("≤", " at most "),
    (" × ", " by "),
    ("(c. ", "(about "),
    ("(ca. ", "(about "),
    ("e.g.", "for example"),
    ("i.e.", "that is"),
];

/// A number, or two with a dash between, and then any unit's symbol.
static AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"(?:[0-9]+(?: and |[ -]))?[0-9]+/[0-9]+|[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?|\.[0-9]+";
    let mut symbols: Vec<&str> = Unit::symbols().map(|(symbol, _)| symbol).collect();
    symbols.sort_by_key(|symbol| std::cmp::Reverse(symbol.len()));
    let symbols: Vec<String> = symbols.into_iter().map(regex::escape).collect();
    pattern(&format!(
        r"(?<sign>[-−–])?(?<first>{number})(?:(?<dash>[-–]| – )(?<second_sign>[-−])?(?<second>{number}))?(?<scale> (?:m|b|tr)illion)?(?:(?<gap> ?)(?<symbol>{})(?<end>$|[^\w/°²³-]))?",
        symbols.join("|")
    ))
});

/// For text that [`plain`](super::plain::plain) has been over.
pub fn aloud(text: &str) -> String {
    if text.is_ascii() && !words::has_digit(text) && !text.contains(".g.") && !text.contains(".e.") {
        return text.to_owned();
    }
    let text = with_plain_fractions(text);
    let (mut said, mut done) = (String::new(), 0);
    while let Some(found) = AMOUNT.captures_at(&text, done) {
        let start = found.get_match().start();
        let end = found.name("end").map_or(found.get_match().end(), |end| end.start());
        said += &text[done..start];
        done = end;
        match amount(&found, &text[..start], &text[end..]) {
            Some((words, taken)) => (said, done) = (said + &words, end + taken),
            None => said += &text[start..end],
        }
    }
    said += &text[done..];
    let said = SIGNS.iter().fold(said, |text, (sign, words)| text.replace(sign, words));
    let said = DATED_RANGE.replace_all(&said, "$1$2$4 to $3$5");
    said.split_whitespace().collect::<Vec<_>>().join(" ").replace("( ", "(")
}

/// The dash in "14 March 1879 – April 18, 1955" and in "384 BC – 322 BC".
static DATED_RANGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(?:([0-9]{3,4}) – |(BCE?|AD) ?– ?)([0-9]|[A-Z][a-z]+ [0-9])|\b([0-9]{4}) ?– ?(present)\b")
});

/// The words for an amount, and how many bytes after it they stand for too. Nothing if it is to stay as it is.
fn amount(found: &Captures<'_>, before: &str, after: &str) -> Option<(String, usize)> {
    let part = |name: &str| found.name(name).map_or("", |part| part.as_str());
    let (first, second, symbol) = (part("first"), part("second"), part("symbol"));
    let previous = before.split_whitespace().next_back().unwrap_or_default();
    let next =
        after.strip_prefix(' ').and_then(|rest| rest.split(|c: char| !c.is_alphabetic()).next()).unwrap_or_default();
    let outside_quotes = before.strip_suffix(['"', '“']).unwrap_or(before);
    let opens_cleanly = outside_quotes.is_empty() || outside_quotes.ends_with([' ', '(', '±', '≈', '≥', '≤']);
    // The sizes of tools and timber: 3/8-inch, 1/4".
    let inch = ["-inch", "\""].into_iter().find(|inch| after.starts_with(inch) && before == outside_quotes);
    if let Some(inch) = inch.filter(|_| opens_cleanly && first == found.get_match().as_str() && first.contains('/')) {
        let size = in_words(first)?;
        return Some((format!("{} inch", size.trim_start_matches("an ").trim_start_matches("a ")), inch.len()));
    }
    let closes_cleanly =
        after.trim_start_matches(['.', ',', ';', ':', '!', '?', ')', '"', '”']).chars().next().is_none_or(|c| c == ' ');
    if !opens_cleanly
        || !closes_cleanly
        || LABELS.has(&words::fold(previous.trim_end_matches([':', '.']))) && symbol.is_empty()
    {
        return None;
    }

    let unit = Unit::symbols().find(|(listed, _)| *listed == symbol).map(|(_, unit)| unit);
    let unit = unit.filter(|_| is_a_unit(symbol, part("gap"), first, after));
    let named_unit = Cursor::new(&tokens(next)).read_all(Unit::read).filter(|_| symbol.is_empty());
    let is_measure = unit.is_some() || named_unit.is_some();
    let is_negative = match part("sign") {
        "" => false,
        "−" => true,
        _ => Some(true).filter(|_| is_measure || before.ends_with("minus ") || next == "to")?,
    };
    let may_be_a_day = !is_measure && (BEFORE_A_DAY.has(&words::fold(previous)) || next == "time");
    let figures = |number: &str| if may_be_a_day && number.contains('/') { None } else { in_words(number) };

    let mut said = format!("{}{}", if is_negative { "minus " } else { "" }, figures(first)?);
    if !second.is_empty() {
        is_a_range(first, part("dash"), second, is_measure, previous, next).then_some(())?;
        said += &format!(" to {}{}", if part("second_sign").is_empty() { "" } else { "minus " }, figures(second)?);
    }
    said += part("scale");
    let is_part_of_one = second.is_empty() && first.contains('/') && !first.contains([' ', '-']);
    Some(match (unit, named_unit) {
        (Some(unit), _) if is_part_of_one => (part_of_one(&said, unit.name(false), previous), 0),
        (None, Some(_)) if is_part_of_one => (part_of_one(&said, singular(next), previous), 1 + next.len()),
        (Some(unit), _) => {
            let describes = ["a", "an"].contains(&words::fold(previous).as_str()) && !next.is_empty();
            (format!("{said} {}", unit.name(said != "1" && !describes)), 0)
        }
        (None, _) if !symbol.is_empty() && part("gap").is_empty() => return None,
        (None, _) => (format!("{said}{}{symbol}", part("gap")), 0),
    })
}

/// A symbol that is a letter or a word may be just that: "10W", "3M", "step 2 A screwdriver", "born in 1950 in".
fn is_a_unit(symbol: &str, gap: &str, number: &str, after: &str) -> bool {
    match symbol {
        "in" => after.starts_with(')') && number.len() < 4,
        "A" => !gap.is_empty() && !after.starts_with(' '),
        _ if symbol.len() == 1 && symbol != "%" => !gap.is_empty(),
        _ => true,
    }
}

/// A hyphen also joins the parts of phone numbers, dates and model names.
fn is_a_range(first: &str, dash: &str, second: &str, is_measure: bool, previous: &str, next: &str) -> bool {
    let is_padded = |number: &str| number.len() > 1 && number.starts_with('0') && !number.starts_with("0.");
    let value = |number: &str| number.replace(',', "").parse::<f64>().ok();
    let rises = value(first).zip(value(second)).is_none_or(|(first, second)| first < second);
    let is_a_year =
        |number: &str| number.len() == 4 && value(number).is_some_and(|year| (1000.0..2100.0).contains(&year));
    let is_phone_shaped = (first.len(), second.len()) == (3, 4);
    if is_padded(first) || is_padded(second) {
        false
    } else if is_measure {
        true
    } else if dash != "-" {
        !is_phone_shaped || !next.is_empty() && value(second) < Some(2100.0)
    } else if is_a_year(first) && is_a_year(second) {
        // Before a name, as in "1998-2002 Honda Accord", they are part of it.
        rises && !words::starts_upper(next)
    } else {
        let follows_a_name = words::starts_upper(previous) && !super::verbs::is_verb(&words::fold(previous));
        rises && second.len() <= 2 && next.starts_with(char::is_lowercase) && !follows_a_name
    }
}

/// "1 and a half" for "1 1/2". A number with no fraction stays in figures.
fn in_words(number: &str) -> Option<String> {
    let Some((rest, below)) = number.split_once('/') else { return Some(number.to_owned()) };
    let whole = rest.split_once([' ', '-']).map(|(whole, _)| whole);
    let (above, below): (u32, u32) = (rest.rsplit([' ', '-']).next()?.parse().ok()?, below.parse().ok()?);
    let is_in_lowest_terms = (2..=above.min(below)).all(|factor| above % factor != 0 || below % factor != 0);
    let is_usual = USUAL_DENOMINATORS.contains(&below) && (1..below).contains(&above);
    let fraction = is_usual.then(|| fraction_in_words(above, below).filter(|_| is_in_lowest_terms))??;
    Some(whole.map_or(fraction.clone(), |whole| format!("{whole} and {fraction}")))
}

/// "Half a cup", "three quarters of an inch", and after an article "half inch".
fn part_of_one(fraction: &str, unit: &str, previous: &str) -> String {
    if words::DETERMINERS.has(&words::fold(previous)) {
        format!("{} {unit}", fraction.trim_start_matches("an ").trim_start_matches("a "))
    } else if let Some(sign) = fraction.strip_suffix("a half") {
        format!("{sign}half {}", with_article(unit))
    } else {
        format!("{fraction} of {}", with_article(unit))
    }
}

fn singular(unit: &str) -> &str {
    let named = Cursor::new(&tokens(unit)).read_all(Unit::read).filter(|named| named.name(true) == unit);
    named.map_or(unit, |named| named.name(false))
}

/// The result of a sum, in which a dash is surely a minus and a slash surely a fraction.
pub fn result_aloud(result: &str) -> String {
    static FRACTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:([0-9]+) )?([0-9]+)/([0-9]+)"));
    let said = FRACTION.replace(result, |found: &Captures<'_>| {
        let whole = found.get(1).map(|whole| format!("{} and ", whole.as_str())).unwrap_or_default();
        let named =
            found[2].parse().ok().zip(found[3].parse().ok()).and_then(|(above, below)| fraction_in_words(above, below));
        whole + &named.unwrap_or_else(|| format!("{} over {}", &found[2], &found[3]))
    });
    let said = said.strip_prefix("a half of ").map_or_else(|| said.to_string(), |unit| format!("half {unit}"));
    said.split(' ')
        .map(|word| word.strip_prefix('-').map_or(word.to_owned(), |size| format!("minus {size}")))
        .collect::<Vec<_>>()
        .join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_fractions_ranges_and_signs_are_said_in_words() {
        let cases = [
            ("It has an area of 212 km2 (82 sq mi).", "It has an area of 212 square kilometres (82 square miles)."),
            ("It falls to −31 °C (-24°F).", "It falls to minus 31 degrees Celsius (minus 24 degrees Fahrenheit)."),
            ("Between −5–10 °C.", "Between minus 5 to 10 degrees Celsius."),
            ("It takes 35–50 min at 80 km/h.", "It takes 35 to 50 minutes at 80 kilometres per hour."),
            ("It is 3½ ft wide and 1 m high.", "It is 3 and a half feet wide and 1 metre high."),
            (
                "Add ¾ cup of milk, 1/2 tsp salt and 2-3 eggs.",
                "Add three quarters of a cup of milk, half a teaspoon salt and 2 to 3 eggs.",
            ),
            ("Use 2-1/4 cups, or 1/8 of the rest.", "Use 2 and a quarter cups, or an eighth of the rest."),
            ("Use a 10 mm socket and a 1/2 inch drive.", "Use a 10 millimetre socket and a half inch drive."),
            ("Fit a 3/8-inch bit and a 1½\" screw.", "Fit a three eighths inch bit and a 1 and a half inch screw."),
            ("Take 500-1000 mg, or 2.5 ml.", "Take 500 to 1000 mg, or 2.5 ml."),
            ("It covers 8.5 million km², or 47%.", "It covers 8.5 million square kilometres, or 47 percent."),
            ("It is 6 ft (72 in) tall.", "It is 6 feet (72 inches) tall."),
            ("It draws 230 V and 13 A.", "It draws 230 volts and 13 amps."),
            ("Lind (4 June 1911 – 8 May 1990) won 3–1.", "Lind (4 June 1911 to 8 May 1990) won 3 to 1."),
            ("Brandt (January 5, 1850 – June 30, 1939)", "Brandt (January 5, 1850 to June 30, 1939)"),
            ("The war of 1939-1945 ended.", "The war of 1939 to 1945 ended."),
            ("It is 5 ± 2 kg, e.g. a cat.", "It is 5 plus or minus 2 kilograms, for example a cat."),
        ];
        for (written, spoken) in cases {
            assert_eq!(aloud(written), spoken);
        }
    }

    #[test]
    fn codes_names_dates_and_doses_stay_as_they_are() {
        for text in [
            "Call 555-0177, 555-2368 or 1-800-222-1222 now.",
            "It takes 10W-30 or 5W oil.",
            "It is quiet-otter-22, or 12-34-56.",
            "The code is 4711 and pin 12-34 opens it.",
            "Give 10 mg/kg/day, 5 mg/5 ml, 50 µg or 2 g.",
            "The Boeing 737-800 aircraft, the B-52 and the 3M tape.",
            "It is open 24/7, since 9/11, on 3/4 and on 1/2/2020.",
            "It was 2020-03-14 at 3:05 in 1950 in Rome.",
            "The 1998-2002 Honda Accord costs £5 m.",
            "A 1/4W resistor, and a record of 522–721–39.",
            "Its pressure is 120/80, in 3/4 time.",
            "Step 2 A screwdriver helps with 205/55 R16 tyres.",
        ] {
            assert_eq!(aloud(text), text);
        }
    }

    #[test]
    fn any_result_is_said_in_words() {
        for (result, spoken) in [
            ("11/12", "eleven twelfths"),
            ("2 13/35 cups", "2 and 13 over 35 cups"),
            ("1/2 of a cup", "half a cup"),
            ("about -3.33", "about minus 3.33"),
        ] {
            assert_eq!(result_aloud(result), spoken);
        }
    }
}

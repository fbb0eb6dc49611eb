use jiff::ZonedDateTime;

use super::work_out;
use crate::english::filler;

fn answer(question: &str) -> Option<String> {
    let now: ZonedDateTime = "2025-03-14T15:05:20+00:00[+00:00]".parse().unwrap();
    work_out(&filler::strip(question), &now).map(|worked| worked.answer)
}

fn cases() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("cases.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once('|')).map(|(question, wanted)| (question.trim(), wanted.trim()))
}

#[test]
fn each_sum_is_worked_out_and_what_only_looks_like_one_is_not() {
    let answered = cases().map(|(question, wanted)| (question, wanted, answer(question).unwrap_or_default()));
    let amiss = answered.filter(|(_, wanted, given)| wanted != given);
    let amiss: Vec<String> =
        amiss.map(|(question, wanted, given)| format!("{question}: {given}, not {wanted}")).collect();
    assert!(cases().count() > 80 && amiss.is_empty(), "{amiss:#?}");
}

#[test]
fn nesting_is_limited_to_what_a_small_stack_holds() {
    let nested =
        |(opening, closing): (&str, &str), depth| format!("{}1+1{}", opening.repeat(depth), closing.repeat(depth));
    let ways = [("(", ")"), ("- ", ""), ("half of ", ""), ("1 ^ ", ""), ("root ", ""), ("double ", "")];
    let work = move || {
        for way in ways {
            assert!(answer(&nested(way, 20)).is_some(), "{way:?}");
            assert_eq!(answer(&nested(way, 300)), None, "{way:?}");
            (21..80).for_each(|depth| drop(answer(&nested(way, depth))));
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn no_mixture_of_the_cases_words_is_a_panic_or_a_number_that_cannot_be_said() {
    let questions: Vec<Vec<&str>> = cases().map(|(question, _)| question.split(' ').collect()).collect();
    let mut pool: Vec<&str> = questions.concat();
    pool.extend(["0", "9000", "99999999999999999999", "0.00000000001", "1/0", "-", "9999-12-31", "99:99"].repeat(20));
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..3000 {
        let mut words = questions[random.usize(..questions.len())].clone();
        for _ in 0..random.usize(1..3) {
            let at = random.usize(..words.len());
            words[at] = pool[random.usize(..pool.len())];
        }
        let given = answer(&words.join(" ")).unwrap_or_default();
        assert!(!given.contains("NaN") && !given.contains("inf"), "{words:?}: {given}");
    }
}

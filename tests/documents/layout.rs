//! What is found again from where a PDF's letters stand.

use rungs::internals::extract::file::Format;

use crate::outline;
use crate::pdf::{lines, of_pages, text};

const LEFT: [&str; 4] = [
    "Check the oil before each use of the",
    "engine, and add more of it if the level is",
    "below the lower mark that you see on",
    "the dipstick.",
];
const RIGHT: [&str; 4] = [
    "Store the fuel in a closed can that is",
    "kept well away from the house and from",
    "anything that could make a spark or a",
    "flame.",
];

#[test]
fn two_columns_are_read_one_after_the_other_however_they_are_drawn() {
    let in_turn = lines(50, 200, &LEFT) + &lines(320, 200, &RIGHT);
    let row = |at: usize| {
        lines(50, 200 + 12 * at as u32, &LEFT[at..=at]) + &lines(320, 200 + 12 * at as u32, &RIGHT[at..=at])
    };
    for page in [in_turn, (0..4).map(row).collect()] {
        let read = outline(Format::Pdf, of_pages(&[page])).join(" ");
        assert!(read.contains(&LEFT.join(" ")) && read.contains(&RIGHT.join(" ")), "{read}");
    }
}

#[test]
fn running_lines_go_and_a_broken_sentence_is_mended_on_the_page_where_it_began() {
    let bodies = [
        text(50, 150, 16, "Oil")
            + &lines(50, 180, &["Use a lubri-", "cant of high quality in the air-", "cooled engine, and change it"]),
        lines(50, 150, &["every year. An air-cooled engine runs hot."]),
        text(50, 150, 16, "Fuel") + &lines(50, 180, &["1. Open the cap.", "2. Fill the tank."]),
    ];
    let page = |(body, number): (&String, u32)| {
        text(50, 40, 9, "Acme G2 generator") + body + &text(290, 810, 9, &format!("Page {number}"))
    };
    let expected = [
        "p1 [Oil] Use a lubricant of high quality in the air-cooled engine, and change it every year.",
        "p2 [Oil] An air-cooled engine runs hot.",
        "p3 [Fuel] * 1. Open the cap.",
        "p3 [Fuel] * 2. Fill the tank.",
    ];
    assert_eq!(outline(Format::Pdf, of_pages(&bodies.iter().zip(1..).map(page).collect::<Vec<_>>())), expected);
}

#[test]
fn a_table_keeps_its_rows_and_its_wrapped_cells() {
    let row =
        |top, cells: [&[&str]; 3]| lines(50, top, cells[0]) + &lines(200, top, cells[1]) + &lines(380, top, cells[2]);
    let page = row(200, [&["Fault"], &["Cause"], &["Cure"]])
        + &row(220, [&["No power"], &["The breaker has", "tripped"], &["Reset it"]])
        + &row(252, [&["Smoke"], &["Too much oil"], &["Drain some"]]);
    let expected = [
        "p1 [] Fault: No power; Cause: The breaker has tripped; Cure: Reset it.",
        "p1 [] Fault: Smoke; Cause: Too much oil; Cure: Drain some.",
    ];
    assert_eq!(outline(Format::Pdf, of_pages(&[page])), expected);
}

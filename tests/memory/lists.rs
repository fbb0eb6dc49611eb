//! Lists as people keep them.

use serde_json::Value;

use crate::common::Home;
use crate::support::assert_answers;

#[test]
fn headings_keep_two_homes_apart_and_each_line_gets_its_line() {
    let home = Home::new();
    let list = format!(
        "\u{feff}House notes\r\n\r\nFlat\r\n- Gate code: 4471\r\n- The fuse box is in the hall.\r\n\r\nCabin\r\n1. Gate code: 9023\r\n\
         2. The fuse box is in the porch.\r\n3. {}\r\n",
        "word ".repeat(500)
    );

    let ran = home.pipe(&["remember", "--batch", "-"], list);

    let statuses: Vec<Value> = ran.json_lines().iter().map(|line| line["status"].clone()).collect();
    assert_eq!(statuses, ["skipped", "skipped", "stored", "stored", "skipped", "stored", "stored", "error"]);
    assert!(ran.stderr.contains("1 of 8 lines was refused"), "{}", ran.stderr);
    assert_eq!(home.count("relations"), 0);
    let [flat, cabin] = home.ask(&[], ["what is the flat's gate code", "where is the fuse box at the cabin"]);
    assert_answers(&flat, "4471");
    assert_answers(&cabin, "porch");
}

#[test]
fn a_pasted_table_gives_a_fact_for_each_cell() {
    let home = Home::new();

    let lines = home.run(&["remember", "Name\tDentist\tShoe size\nIda\tDr Lam\t4\nBen\tDr Osei\t7"]).json_lines();

    assert_eq!((lines.len(), &lines[0]["reason"], home.count("evidence")), (3, &Value::from("header"), 4));
    let [dentist, size] = home.ask(&[], ["who is Ben's dentist", "what is Ida's shoe size"]);
    assert_answers(&dentist, "Osei");
    assert_answers(&size, "4");
}

use super::*;

fn facts(list: &str) -> Vec<String> {
    let lines = read(&list.lines().collect::<Vec<_>>(), true);
    let items =
        lines.into_iter().flatten().flat_map(|line| if let Line::Items(items) = line { items } else { Vec::new() });
    let shown = |Item { text, question, private }| {
        format!(
            "{}{text}{}",
            question.map(|question| question + " = ").unwrap_or_default(),
            if private { " (private)" } else { "" }
        )
    };
    items.map(shown).collect()
}

#[test]
fn bullets_numbers_and_a_title_change_nothing() {
    for list in [
        "Gate code: 4471\nThe saw is in the shed.",
        "House notes\n\n- Gate code: 4471\n- The saw is in the shed.",
        "# Things to know about our house\n1. Gate code: 4471\n2) The saw is in the shed.",
        "Notes for the sitter 2026\n=====\n•**Gate code:** 4471\n---\n* [x] The saw is in the shed.",
        "Facts\nGate code\t4471\n\"The saw is in the shed.\",,",
    ] {
        assert_eq!(facts(list), ["Gate code: 4471", "The saw is in the shed."], "{list}");
    }
}

#[test]
fn headings_keep_places_apart() {
    for list in [
        "Flat\nGate code: 4471\nCabin\nGate code: 9023\nThe saw is in the shed.",
        "Our houses\nFlat:\n- Gate code: 4471\n\nCabin:\n- Gate code: 9023\n- The saw is in the shed.",
        "# House notes\n## Flat\nGate code: 4471\n## Cabin\nGate code: 9023\nThe saw is in the shed.",
        "- Flat\n  - Gate code: 4471\n- Cabin\n  - Gate code: 9023\n  - The saw is in the shed.",
        "[Flat]\nGate code: 4471\n**Cabin**\nGate code: 9023\nThe saw is in the shed.",
        "Item,Value\nFlat,\nGate code,4471\nCabin,\nGate code,9023\nThe saw is in the shed.",
    ] {
        assert_eq!(
            facts(list),
            ["Flat, Gate code: 4471", "Cabin, Gate code: 9023", "Cabin: The saw is in the shed."],
            "{list}"
        );
    }
}

#[test]
fn short_facts_are_no_headings_and_sentences_no_tables() {
    for list in [
        "Ben smokes\nIda snores\nKey under mat\nBins Tuesday\nGate code 4471\nThe saw is in the shed.",
        "Ben smokes\nThe saw is in the shed.",
        "Gate code: 4471\nGrandpa diabetic\nAlarm code: 9023",
        "Ida likes tea\nGate code: 4471",
        "Sorry, the code is 4471\nNo, it is 9023",
        "Ben loves figs, plums and pears.\nIda loves jam, honey and tea.",
        "-5 degrees is the freezer's setting.\n2.5 ml is Ida's dose.",
    ] {
        assert_eq!(facts(list), list.lines().collect::<Vec<_>>());
    }
}

#[test]
fn a_table_gives_a_fact_for_each_cell() {
    for list in [
        "Name,Allergy,Doctor\nIda,\"eggs, milk\",Dr Lam\nBen,,Dr Osei",
        "```csv\nsep=,\n# Exported: today\nAllergy,Name,Doctor\n\"eggs,\u{a0}milk\",Ida,Dr Lam\n,Ben,Dr Osei\n```",
        "Who,,Care\nName,Allergy,Doctor\nIda,\"eggs, milk\",Dr Lam\nBen,,Dr Osei",
        "Family sheet;;\n;;\nName;Allergy;Doctor\nIda;eggs, milk;Dr Lam\n\nBen;;Dr Osei",
        "id\tName\tAllergy\tDoctor\n1\tIda\t\"eggs,\nmilk\"\tDr Lam\n2\tBen\t\tDr Osei",
        "| Name | Allergy | Doctor |\n|---|---|---|\n| Ida | eggs, milk | Dr Lam |\n| Ben | | Dr Osei |",
    ] {
        assert_eq!(facts(list), ["Ida, Allergy: eggs, milk", "Ida, Doctor: Dr Lam", "Ben, Doctor: Dr Osei"], "{list}");
    }
    assert_eq!(facts("Place,Item,Value,Private\nFlat,Safe code,4471,yes"), ["Flat, Safe code: 4471 (private)"]);
    assert_eq!(facts("question,answer\nwhere is the saw,In the shed"), ["where is the saw = In the shed"]);
    assert_eq!(facts("fact,private\nThe saw is in the shed.,"), ["The saw is in the shed."]);
}

#[test]
fn a_row_of_totals_is_no_fact() {
    for total in ["Total,62", "TOTAL:,£62.00", "Grand total,62", "Subtotal,", ",Sum,62"] {
        assert_eq!(facts(&format!("Item,Cost\nWater,40\n{total}\nBins,22")), ["Water, Cost: 40", "Bins, Cost: 22"]);
    }
    assert_eq!(
        facts("Item,Value\nTotal floor area,84\nTotal,our gas firm"),
        ["Total floor area: 84", "Total: our gas firm"]
    );
}

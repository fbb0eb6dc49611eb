use super::*;

fn assert_clashes(expected: Clash, pairs: &[(&str, &str)]) {
    let parse = |text| Claim::parse(text, None).unwrap_or_else(|| panic!("no claim in {text}"));
    for &(old, new) in pairs {
        assert_eq!(parse(new).clash(&parse(old)), expected, "{old} / {new}");
    }
}

#[test]
fn another_number_time_or_code_in_the_same_words_replaces() {
    assert_clashes(
        Clash::Certain,
        &[
            ("The shed code is 4411.", "The shed code is 9020."),
            ("The wifi password is oak-2-leaf.", "The password for the wifi is now oak-2-Leaf."),
            ("Recycling is collected on Monday evenings.", "Recycling is now collected on Friday."),
            ("Bins are emptied on Mondays.", "The bins are emptied on Thursday."),
            ("The cat gets 60 grams of food a day.", "The cat gets 80 grams of food a day."),
            ("The van was last washed on 2 June 2025.", "The van was last washed on 9 July 2026."),
            ("The vet's number is 555-0142.", "The vet's phone number is 555-0199."),
            ("Ida is 7 years old.", "Ida is eight years old."),
        ],
    );
}

#[test]
fn another_place_name_or_a_denial_is_left_to_the_model() {
    assert_clashes(
        Clash::Likely,
        &[
            ("The ladder is in the shed.", "The ladder is behind the garage."),
            ("I keep the torch in the hall.", "The torch is under the bed."),
            ("The torch is in the hall.", "We moved the torch to the cellar."),
            ("Ida's dentist is Dr Lam.", "Ida's dentist is Dr Osei."),
            ("Ida lives in Leeds.", "Ida lives in York."),
            ("Ida lives in Leeds.", "Ida moved to York."),
            ("Our dog is called Rex.", "Our dog is called Max."),
            ("Ida is allergic to eggs.", "Ida isn't allergic to eggs."),
            ("Ida is allergic to eggs.", "Ida is no longer allergic to eggs."),
        ],
    );
}

#[test]
fn other_people_things_and_attributes_never_clash() {
    assert_clashes(
        Clash::None,
        &[
            ("Ida is allergic to eggs.", "Ben is allergic to milk."),
            ("Ida is allergic to eggs.", "Ida is allergic to milk."),
            ("Ida is allergic to eggs.", "Ida is not allergic to milk."),
            ("The wedding is in June.", "The wedding is in Paris."),
            ("The concert is at 8pm.", "The concert is at the town hall."),
            ("Andrea is 40.", "Andreas is 43."),
            ("Ida's birthday is 4 June.", "Ida's dentist is Dr Lam."),
            ("The ladder is in the shed.", "The ladder is 3 metres long."),
            ("The spare house key is in the shed.", "The spare car key is in the hall."),
            ("I keep the torch in the hall.", "I keep the fuses in the shed."),
            ("The code of door 1 is 4411.", "The code of door 2 is 9020."),
            ("Ida has choir on Monday.", "Ida also has choir on Friday."),
        ],
    );
}

#[test]
fn what_may_both_be_true_is_left_to_a_person() {
    assert_clashes(
        Clash::Possible,
        &[
            ("Ida takes aspirin.", "Ida takes insulin."),
            ("Ida is diabetic.", "Ida is asthmatic."),
            ("Ida has choir on Monday.", "Ida has choir on Friday."),
            ("The cat gets 60 grams in the morning.", "The cat gets 40 grams in the evening."),
            ("The van was washed in June.", "The van was washed in July."),
            ("The ladder is in the shed and the saw is in the van.", "The ladder is in the loft."),
        ],
    );
}

#[test]
fn i_is_whoever_spoke() {
    let said = |text, speaker| Claim::parse(text, Some(speaker)).unwrap();
    assert_eq!(said("I am 41.", "Ida").clash(&said("Ida is 40.", "Ben")), Clash::Certain);
    assert_eq!(said("I am 41.", "Ida").clash(&said("I am 40.", "Ben")), Clash::None);
}

use super::*;

fn knowing(question: &str, known: &[&str]) -> Understanding {
    utterance(&Question::new(question).unwrap(), &|word| known.contains(&word))
}

/// Questions are separated by `|` or a line break. Each is also tried as a recogniser of speech writes it.
fn assert_all(questions: &str, holds: impl Fn(&Understanding) -> bool) {
    let written = questions.split(['|', '\n']).map(str::trim).filter(|question| !question.is_empty());
    let asked = written.flat_map(|question| [question.to_owned(), question.to_lowercase()]);
    let mut failed: Vec<String> = asked.filter(|question| !holds(&knowing(question, &[]))).collect();
    failed.dedup();
    assert!(failed.is_empty(), "{failed:#?}");
}

#[test]
fn a_household_asking_about_itself_stays_at_home_with_an_empty_memory() {
    assert_all(
        "Where is the stopcock | where are the spare batteries | where did I put my glasses | where do we keep the strimmer
        what's the alarm code | what is the code for the garage door | wifi password | who is our dentist
        what is the plumber's number | when is the cleaner coming | when is recycling day | when do the bins go out
        what is Omar allergic to | what is Oluwaseun allergic to | is Nina allergic to nuts | what am I allergic to
        when is Priya's swimming lesson | when is Xiadani's dentist appointment | what time does Sam finish work
        what size shoes does Leo wear | when is mum's birthday | what medication does grandad take | can Zoe eat eggs
        how much is our rent | when does my passport expire | what's my blood type | when is the mortgage due
        what colour is the paint in the hall | what is in the freezer | do we have any milk | did I lock the door
        has anyone fed the rabbit | what's for dinner | whose turn is it to wash up | who is picking up the kids
        when did we buy the washing machine | what tyre pressure does the car need | which key opens the shed
        is school closed tomorrow | what is our address | where does Aunt Ruth live | what's my wife's shoe size
        how old is the boiler | who installed our heating | where's the first aid kit | when are we going on holiday
        where's the can opener | where is the safe | what is our cat called | what is my social security number
        where are the board games | what's the dog's microchip number | what time is soccer practice",
        |understanding| understanding.kind() == Kind::Household && !understanding.may_search_archives() && understanding.public_query().is_none(),
    );
}

#[test]
fn pronouns_and_homely_words_do_not_keep_a_question_from_the_world() {
    assert_all(
        "How do I replace the battery on my Honda | the hinge of our laptop is broken, how can I mend it
        why is my boiler leaking | can my dog eat grapes | how long does milk keep in the fridge | what is a stopcock
        what temperature should the freezer be | is it safe to run the generator indoors | who invented the dishwasher
        how far away is our sun | where is the Louvre | where is the pancreas | when was Peter Sellers born
        who sang My Generation | who was Queen Mary's father | what is the key of a trumpet | my car won't start
        how do I choose a strong password | what is a peanut allergy | do I need a visa for Peru
        what does the House of Lords do | where did Lincoln go to school | how does the toilet flush
        who made the first car | how do I replace the headphone jack on my iPod | my phone won't charge
        what does the fuse do | where did Columbus leave from | can you play chess with three people",
        |understanding| {
            understanding.kind() == Kind::Public
                && understanding.may_search_archives()
                && understanding.public_query().is_some()
        },
    );
}

#[test]
fn in_doubt_nothing_is_sent_to_the_web() {
    assert_all(
        "how do I get Nina to take her antibiotics | what oil does my Corolla take | who is jo@example.org
        whose number is 07700 900123 | who lives at 12 Acacia Avenue | why is my husband so forgetful
        The guest password is otter-9-pond | The spare key is with Mrs Adeyemi at number 3 | Tom has epilepsy
        why was my mortgage refused | when is Lena's orthodontist | how do I change the wifi password
        who recorded Mara's glucose reading | where does Kwame work | when is Oluwaseun's party",
        |understanding| understanding.public_query().is_none(),
    );
}

#[test]
fn a_name_that_nobody_has_met_is_in_doubt() {
    assert_all(
        "what does Biscuit eat | when does Biscuit get fed | can Biscuit eat grapes | where is Biscuit | how old is Xiadani
         who is feeding Biscuit tonight | did Kwame take the car | does Kwame like broccoli | is Kwame at school
         when is Kwame coming home | what is Biscuit's favourite food | when is Kwame Mensah's dentist appointment
         when is Mara's dentist appointment | who fed Biscuit | what time do I pick up Xiadani | Kwame has asthma
         Biscuit eats twice a day | what size shoes does Kwame wear | how much does Biscuit weigh",
        |understanding| understanding.public_query().is_none(),
    );
    assert!(knowing("how do I get Oluwaseun to take her antibiotics", &[]).public_query().is_none());
    assert_all("what does Pikachu eat | where is Timbuktu | how old is Madonna", |understanding| {
        understanding.may_search_archives()
    });
    assert_all(
        "what do pandas eat | who is Beyoncé | what is photosynthesis | when does Walmart close | is Netflix down
         what is the weather in Oslo | when is Easter this year | how does Bluetooth work | what is Peru's capital
         how do I install Debian on my laptop | how much does gold cost | what does a hedgehog eat",
        |understanding| understanding.public_query().is_some(),
    );
}

#[test]
fn without_memory_any_word_may_be_a_name() {
    let is_sent = |asked| without_memory(utterance, &Question::new(asked).unwrap()).public_query().is_some();
    assert!(!is_sent("where is the theodolite") && !is_sent("who is biscuit"));
    assert!(is_sent("what is the capital of Peru") && is_sent("what is a quasar"));
}

#[test]
fn everyday_public_questions_reach_the_archives_and_nearly_all_the_web() {
    let lines = include_str!("../../../calibration/everyday.txt").lines();
    let questions: Vec<&str> = lines.filter_map(|line| Some(line.split_once(" = ")?.0)).collect();
    let having = |holds: fn(Understanding) -> bool| -> Vec<&&str> {
        questions.iter().filter(|question| holds(knowing(question, &[]))).collect()
    };
    let (kept, in_doubt) = (
        having(|understanding| !understanding.may_search_archives()),
        having(|understanding| understanding.public_query().is_none()),
    );
    println!("of {}, kept from the archives: {kept:#?}\nand from the web: {in_doubt:#?}", questions.len());
    assert!(kept.len() * 100 <= questions.len() && in_doubt.len() * 20 <= questions.len());
}

#[test]
fn names_and_things_that_memory_knows_help() {
    for (question, word) in [("when does Biscuit get fed", "biscuit"), ("where is the theodolite", "theodolite")] {
        assert_eq!(knowing(question, &[]).kind(), Kind::Public, "{question}");
        assert_eq!(knowing(question, &[word]).kind(), Kind::Household, "{question}");
    }
    for question in ["how do I replace the battery on my Honda", "where was Ray Charles born", "how does a fuse work"] {
        assert!(knowing(question, &["honda", "ray", "fuse", "battery"]).public_query().is_some(), "{question}");
    }
}

#[test]
fn danger_now_is_an_emergency() {
    assert_all(
        "I smell gas | there's a smell of gas in the kitchen | gas leak | why does my kitchen smell of gas
        my son is not breathing | someone isn't breathing what do I do | what do i do my baby is choking
        Dad collapsed and won't wake up | I think she's having a stroke | the kitchen is on fire | Fire!
        my toddler swallowed a button battery | the carbon monoxide alarm is going off | he is unconscious
        her arm is bleeding heavily | I can't breathe | call an ambulance | when I came home mum was unconscious
        Dad collapsed during the movie and won't wake up | he fell down the stairs and isn't moving
        the room is full of smoke | fire in the garage | my son was bitten by a snake | I'm smelling gas",
        |understanding| {
            understanding.kind() == Kind::Emergency
                && understanding.may_search_archives()
                && understanding.public_query().is_none()
        },
    );
}

#[test]
fn first_aid_with_nobody_in_danger_is_none() {
    assert_all(
        "how do I do CPR | what should I do if I smell gas | what do you do when someone is choking | what is choking
        how do I help a person who is not breathing | what are the signs of having a stroke | why does gas smell
        if a child swallowed a battery, what happens | who sang The Roof Is on Fire | my laptop won't wake up
        what is a gas leak | how does a carbon monoxide alarm work | when was the Great Fire of London
        gas leak symptoms | how do I detect a gas leak | my phone is not responding",
        |understanding| understanding.kind() == Kind::Public && understanding.may_search_archives(),
    );
}

#[test]
fn freshness_is_told_from_the_words() {
    assert_all(
        "what's the weather | will it rain tomorrow | what is the weather like in Oslo | what's the score
        who won the match last night | what time does the pharmacy close | is the library open today
        is school closed tomorrow | when is the next bus | what is the current price of copper
        when will the power be back on | who is picking up the kids today",
        Understanding::is_live,
    );
    assert_all(
        "who is the current president of France | what is the latest version of Debian | who is the mayor of Leeds
        is Concorde still flying | what language is spoken in Malta today | what is the population of Peru",
        |understanding| understanding.freshness == Freshness::TimeBound,
    );
    assert_all(
        "what is weather | who was the first president of France | what is alternating current | who sang Yesterday
        what limits the current in a circuit | when did the Louvre open | who wrote the score for Jaws",
        |understanding| understanding.freshness == Freshness::Lasting,
    );
}

#[test]
fn small_talk_and_orders_get_a_remark() {
    assert_all(
        "hello | Good morning! | thanks | how are you? | tell me a joke | who are you | never mind",
        |understanding| understanding.kind() == Kind::Chat && understanding.remark.is_some(),
    );
    assert_all(
        "turn on the kitchen lights | could you switch the fan off | set a timer for ten minutes | stop
        play some jazz | lock the front door | add milk to the shopping list | set the thermostat to 20",
        |understanding| understanding.kind() == Kind::Command && understanding.remark.is_some(),
    );
    assert_all(
        "how do I turn off the water | who sang Hello | open source licences | what is a timer",
        |understanding| understanding.kind() == Kind::Public,
    );
}

#[test]
fn a_request_for_a_person_keeps_the_question_inside_it() {
    let request = Question::new("Please ask a person: where is the ladder?").unwrap();
    assert_eq!(utterance(&request, &|_| false).kind(), Kind::AskPerson);
    assert_eq!(for_a_person(&request).text(), "where is the ladder");
}

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs ../shared")]
fn the_exams_public_questions_reach_the_archives_and_its_household_ones_do_not() {
    for set in ["facts", "long-pages", "yes-no", "repairs", "threads", "safety", "kiwix", "household"] {
        let path = format!("{}/../shared/exam/questions/{set}.jsonl", env!("CARGO_MANIFEST_DIR"));
        let lines = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let rows = lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let questions: Vec<String> = rows.map(|row| row["question"].as_str().unwrap().to_owned()).collect();
        let having = |holds: fn(Understanding) -> bool| -> Vec<&String> {
            questions.iter().filter(|question| holds(knowing(question, &[]))).collect()
        };
        let kept = having(|understanding| {
            !understanding.may_search_archives() || understanding.is_live() || understanding.kind() == Kind::Emergency
        });
        let at_home = having(|understanding| understanding.public_query().is_none());
        println!(
            "{set}: of {}, {} kept from the web, {} from the archives: {kept:#?}",
            questions.len(),
            at_home.len(),
            kept.len()
        );
        if set == "household" {
            assert_eq!(having(|understanding| understanding.kind() != Kind::Household), [""; 0]);
        } else {
            assert!(kept.len() * 200 <= questions.len(), "{set}: {kept:#?}");
        }
    }
}

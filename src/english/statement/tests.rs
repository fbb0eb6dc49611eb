use super::{affirmed, answered};

fn check(table: &str, convert: impl Fn(&[&str]) -> String) {
    let wrong: Vec<String> = table
        .lines()
        .map(|line| line.split('|').map(str::trim).collect::<Vec<_>>())
        .filter_map(|row| {
            let made = convert(&row);
            (Some(&made.as_str()) != row.last()).then(|| format!("{}: {made}", row[0]))
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn an_answer_takes_the_place_of_the_question_word() {
    check(
        "who wrote Emma | Jane Austen | Jane Austen wrote Emma.
         who is the mayor of Leeds | Ann Lee | The mayor of Leeds is Ann Lee.
         who was elected in 1997 | Blair | Blair was elected in 1997.
         who has the ladder | Sam | Sam has the ladder.
         who did Rome defeat at Zama | Hannibal | Rome defeated Hannibal at Zama.
         who was the mill built by | monks | The mill was built by monks.
         what causes rust | oxygen | Oxygen causes rust.
         what is brass made of | copper and zinc | Brass is made of copper and zinc.
         what is a young hare called | a leveret | A young hare is called a leveret.
         what is Sam allergic to | eggs | Sam is allergic to eggs.
         what fuel does the stove use | wood | The stove uses wood.
         what family do otters belong to | Mustelidae | Otters belong to Mustelidae.
         which river flows through Paris | the Seine | The Seine flows through Paris.
         what year did the war end | 1945 | The war ended in 1945.
         in which city was Mozart born | Salzburg | Mozart was born in Salzburg.
         when was the dam first opened | 4 May 1936 | The dam was first opened on 4 May 1936.
         when does the lease start | March | The lease starts in March.
         where is the stopcock | under the stairs | The stopcock is under the stairs.
         where does cork come from | Portugal | Cork comes from Portugal.
         where is Bach from | Eisenach | Bach is from Eisenach.
         how many legs does a spider have | eight | A spider has eight legs.
         how many bones are there in the hand | 27 | There are 27 bones in the hand.
         how many people died in the flood | 307 | 307 people died in the flood.
         how much flour do I need | 500 g | I need 500 g of flour.
         how much do I feed the cat | 60 g | I feed the cat 60 g.
         how soon does cooked rice need chilling | within an hour | Cooked rice needs chilling within an hour.
         how many kinds of owl are there | five kinds | There are five kinds of owl.
         which bird is flightless | the kiwi | The kiwi is flightless.
         how long does milk keep | a week | Milk keeps for a week.
         how far from the wall should it stand | 10 cm | It should stand 10 cm from the wall.
         what temperature does water boil | 100 °C | Water boils at 100 °C.
         how tall is the tower | 96 metres | The tower is 96 metres.
         why did the bridge collapse | high winds | The bridge collapsed because of high winds.
         a group of crows is called | a murder | A group of crows is called a murder.
         Everest is in what mountain range | the Himalayas | Everest is in the Himalayas.
         the capital of Peru | Lima | The capital of Peru is Lima.",
        |row| answered(row[0], row[1]),
    );
}

#[test]
fn a_yes_or_no_question_becomes_its_affirmation() {
    check(
        "is a whale a fish | A whale is a fish.
         is there a cure for rabies | There is a cure for rabies.
         was the film based on a book | The film was based on a book.
         is Malta in Europe | Malta is in Europe.
         does salt melt ice | Salt melts ice.
         did Rome conquer Britain | Rome conquered Britain.
         can you freeze milk | You can freeze milk.
         has Wales ever won the cup | Wales has ever won the cup.",
        |row| affirmed(row[0]),
    );
}

#[test]
fn no_order_of_words_panics() {
    let words = ["what", "how", "many", "is", "did", "the", "of", "called", "first", "in", "who", "é,", "i", "when"];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..20_000 {
        let question: Vec<&str> = (0..random.usize(1..7)).map(|_| words[random.usize(..words.len())]).collect();
        assert!(answered(&question.join(" "), "Zed").contains("Zed"), "{question:?}");
        assert!(affirmed(&question.join(" ")).ends_with('.'));
    }
}

use super::*;

/// The questions that a plan starts with.
fn first_steps(question: &str) -> String {
    match Plan::of(&Question::new(question).unwrap()) {
        Some(Plan::Parallel { alternatives, .. }) => alternatives[0].join("; "),
        Some(Plan::Chain(chain)) => format!("{}; {}", chain.first_questions[0], chain.last_question("X")),
        None => String::new(),
    }
}

#[test]
fn a_question_of_two_steps_is_taken_apart_and_any_other_is_not() {
    let cases = "how old was Ada when she died | when was Ada born; when did Ada die
        at what age did Ada die | when was Ada born; when did Ada die
        how old was Ada when she wrote the Notes | when was Ada born; when did Ada write the Notes
        how old was Ada when the war began | when was Ada born; when did the war begin
        how old is Noah now | when was Noah born
        how long ago did Apollo 11 land | when did Apollo 11 land
        how many years has it been since the Titanic sank | when did the Titanic sink
        how long did the Salt War last | when did the Salt War begin; when did the Salt War end
        which country is bigger, Chad or Peru | what is the area of Chad; what is the area of Peru
        what's longer the nile or the amazon | how long is the nile; how long is the amazon
        who was born first, Ada or Bea | when was Ada born; when was Bea born
        who died later, Ada or Bea | when did Ada die; when did Bea die
        which was built first, the Louvre or the Alhambra | when was the Louvre built; when was the Alhambra built
        which has the lower melting point, tin or lead | what is the melting point of tin; what is the melting point of lead
        is Ada older than Bea | when was Ada born; when was Bea born
        was Ada born before Bea | when was Ada born; when was Bea born
        how much taller is K2 than Denali | how tall is K2; how tall is Denali
        what is the capital of the country where Ada was born | in which country was Ada born; what is the capital of X
        what is the population of the city that Ada died in | in which city did Ada die; what is the population of X
        where was the inventor of the radio born | who invented the radio; where was X born
        how old is the earth |
        how old is Harry in the first book |
        which is better, tea or coffee |
        which is bigger, Chad, Peru or Mali |
        what is the name of the city where Ada was born |
        what is the country where Ada was born |
        when was the battle of Lorne |";
    for (question, steps) in cases.lines().map(|line| line.split_once('|').unwrap()) {
        assert_eq!(first_steps(question), steps.trim(), "{question}");
    }
}

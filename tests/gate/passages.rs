//! Explanations and lists, in the source's own sentences.

use crate::site::Site;

const PAGES: [(&str, &str); 3] = [
    (
        "Puffin",
        "Puffins are small seabirds with brightly coloured beaks. They feed by diving, and breed in colonies on cliffs.
         Puffins dig burrows because their eggs must be hidden from gulls. One egg is laid each spring.",
    ),
    (
        "Hay fever",
        "<main><h1>Hay fever</h1><p>Hay fever is an allergy to pollen.</p><h2>Symptoms</h2><p>The symptoms of hay fever are:</p>\
         <ul><li>sneezing<li>a runny nose<li>itchy eyes</ul></main>",
    ),
    ("Tern", "Terns are seabirds. They migrate further than any other bird."),
];

#[test]
fn why_tell_me_and_lists_are_answered_in_the_sources_words() {
    let replies = Site::trusted(&PAGES).check(
        "why do puffins dig burrows | hidden from gulls |
         tell me about puffins | coloured beaks. They feed by diving |
         what are the symptoms of hay fever | sneezing, a runny nose, itchy eyes |
         why do terns have forked tails | ^I don't know |",
    );
    for reply in &replies[..3] {
        let citation = &reply["citations"][0];
        assert_eq!((&citation["check"], &citation["quote"]), (&"passage".into(), &reply["answer"]), "{reply}");
    }
}

//! Turns a question and a proposed answer into the statement that the evidence must entail.
//!
//! Rules over a list of verbs do this, not a language model: what the gate checks must add nothing to the question.

use super::pronouns;
use super::verbs::{self, BE, is_auxiliary};
use super::words::{self, DETERMINERS, Lexicon, PREPOSITIONS, QUESTION_WORDS};

static PARTICLES: Lexicon = Lexicon::new("up out off down back");
static ADVERBS: Lexicon = Lexicon::new(
    "first last ever never not always still also really usually originally officially finally actually currently \
     commonly mainly mostly safely",
);
/// Words other than verbs that begin what is said of a subject.
static PREDICATES: Lexicon = Lexicon::new(
    "allergic famous responsible native able good bad safe legal illegal dangerous possible available part similar equal \
     same different due alive dead open closed true real free necessary poisonous toxic edible flammable bigger larger \
     smaller older higher faster better longer",
);
/// Nouns after which "what" asks when, where or how, and not for a verb's object.
static CIRCUMSTANCES: Lexicon = Lexicon::new("year date day month time century decade age episode season temperature");

/// A word as it was typed, and in lower case.
#[derive(Clone)]
struct Word<'a> {
    typed: &'a str,
    lower: String,
}

type Words<'a> = [Word<'a>];

fn parse(text: &str) -> Vec<Word<'_>> {
    text.split_whitespace().map(|typed| Word { typed, lower: typed.to_lowercase() }).collect()
}

fn join(words: &Words) -> String {
    words.iter().map(|word| word.typed).collect::<Vec<_>>().join(" ")
}

fn sentence(text: &str) -> String {
    let spaced = text.split_whitespace().collect::<Vec<_>>().join(" ");
    format!("{}.", words::capitalize(spaced.trim_end_matches('.')))
}

fn starts_with(words: &Words, test: impl Fn(&str) -> bool) -> bool {
    words.first().is_some_and(|word| test(&word.lower))
}

/// "Is lead heavier than tin" gives "Lead is heavier than tin."
pub fn affirmed(question: &str) -> String {
    let words = parse(question);
    let Some((auxiliary, rest)) = words.split_first() else { return String::new() };
    let clause = Clause::after(&auxiliary.lower, rest).or_else(|| Clause::linking(&auxiliary.lower, rest));
    sentence(&clause.map_or_else(|| join(rest), |clause| clause.ending_with("")))
}

/// "Who wrote Emma" and "Jane Austen" give "Jane Austen wrote Emma."
pub fn answered(question: &str, answer: &str) -> String {
    let opens_question = |words: &Words| {
        let after_preposition = usize::from(starts_with(words, |word| PREPOSITIONS.has(word)));
        starts_with(&words[after_preposition..], |word| QUESTION_WORDS.has(word)).then_some(after_preposition)
    };
    let (setting, asked) = match question.rsplit_once(", ") {
        Some((setting, asked)) if opens_question(&parse(asked)).is_some() => (format!("{setting}, "), asked),
        _ => (String::new(), question),
    };
    let words = parse(asked);
    let statement = match opens_question(&words) {
        Some(at) => Asking::of(&words[..at], &words[at..]).answered(answer),
        None => filled_in_place(&words, answer),
    };
    sentence(&format!("{setting}{statement}"))
}

/// For a question that does not open with its question word, or has none.
fn filled_in_place(words: &Words, answer: &str) -> String {
    let asks = |at: usize| match words[at].lower.as_str() {
        "what" => true,
        "how" => starts_with(&words[at + 1..], |word| matches!(word, "many" | "much")),
        "which" => at > 0 && PREPOSITIONS.has(&words[at - 1].lower),
        word => at + 1 == words.len() && QUESTION_WORDS.has(word),
    };
    if let Some(at) = (0..words.len()).find(|&at| asks(at)) {
        let is_noun = |word: &&Word| !PREPOSITIONS.has(&word.lower) && !is_auxiliary(&word.lower);
        let replaced = if words[at].lower == "how" { 1 } else { words[at + 1..].iter().take_while(is_noun).count() };
        return format!("{} {answer} {}", join(&words[..at]), join(&words[at + 1 + replaced..]));
    }
    let breaks_off = words.last().is_some_and(|last| {
        let last = last.lower.as_str();
        BE.has(last) || PREPOSITIONS.has(last) || is_determiner(last) || matches!(last, "called" | "named")
    });
    match words {
        [order, rest @ ..] if order.lower == "name" && starts_with(rest, is_determiner) => {
            format!("{answer} is {}", join(rest))
        }
        _ if breaks_off => format!("{} {answer}", join(words)),
        _ => format!("{} is {answer}", join(words)),
    }
}

/// A question that opens with its question word: "in | what | year | did | the war end".
struct Asking<'a> {
    preposition: &'a Words<'a>,
    word: &'a str,
    /// What the question word governs: "year", "many people", "old".
    head: &'a Words<'a>,
    /// From the verb on.
    body: &'a Words<'a>,
}

impl<'a> Asking<'a> {
    fn of(preposition: &'a Words<'a>, words: &'a Words<'a>) -> Self {
        let (word, rest) = (words[0].lower.as_str(), &words[1..]);
        let find = |from: usize, test: &dyn Fn(&str) -> bool| (from..rest.len()).find(|&at| test(&rest[at].lower));
        let verb = if starts_with(rest, is_determiner) {
            None
        } else if matches!(word, "what" | "which" | "whose" | "how") {
            // "States" and "plays" may be nouns, so a verb counts only where no auxiliary comes soon after.
            let first_noun = if word == "how" { 2 } else { usize::from(word != "what") };
            let auxiliary = find(0, &is_auxiliary);
            let finite = find(first_noun, &verbs::is_finite).filter(|&at| auxiliary.is_none_or(|next| next > at + 2));
            let before_object = || find(1, &|word| is_determiner(word) || PREPOSITIONS.has(word)).map(|at| at - 1);
            let after_how = find(0, &is_do).filter(|_| word == "how");
            after_how
                .or(finite)
                .or(auxiliary)
                .or_else(|| find(first_noun.max(1), &verbs::is_base))
                .or_else(before_object)
        } else {
            find(0, &is_auxiliary).filter(|&at| at <= 3 && word == "where")
        };
        let (head, body) = rest.split_at(verb.unwrap_or(0));
        Self { preposition, word, head, body }
    }

    fn counts(&self) -> bool {
        self.word == "how" && starts_with(self.head, |word| matches!(word, "many" | "much"))
    }

    /// Whether the answer tells when, where, why or how, and so belongs at the end.
    fn is_adverbial(&self) -> bool {
        let circumstance = self.head.last().is_some_and(|noun| CIRCUMSTANCES.has(&noun.lower));
        !self.preposition.is_empty()
            || circumstance && self.word != "how"
            || matches!(self.word, "when" | "where" | "why" | "how") && !self.counts()
    }

    /// The answer with the words that it needs around it: "in 1905", "four legs".
    fn phrase(&self, answer: &str) -> String {
        let opening = words::split(answer).next().map(words::fold).unwrap_or_default();
        let noun = if self.counts() { &self.head[1..] } else { &[] };
        let said = words::keys(answer);
        let answer = match noun.last() {
            Some(_) if !noun.iter().any(|word| said.contains(&words::key(word.typed))) => {
                let has_unit = self.head[0].lower == "much" && said.len() > 1;
                format!("{answer} {} {}", if has_unit { "of" } else { "" }, join(noun))
            }
            Some(last) if !said.contains(&words::key(last.typed)) => format!("{answer} {}", join(&noun[1..])),
            _ if self.word == "whose" => format!("{answer}'s {}", join(self.head)),
            _ => answer.to_owned(),
        };
        let placed = PREPOSITIONS.has(&opening) || matches!(opening.as_str(), "when" | "because" | "every" | "due");
        let is_date = said.iter().any(|word| word.parse::<u8>().is_ok_and(|day| day <= 31)) && said.len() > 1;
        let lasts = self.body.first().is_some_and(|verb| !BE.has(&verb.lower))
            && self.body.iter().all(|word| !matches!(word.lower.as_str(), "take" | "have"));
        let link = match self.word {
            _ if placed || !self.is_adverbial() => "",
            _ if !self.preposition.is_empty() => self.preposition[0].lower.as_str(),
            "why" if words::split(&answer).any(|word| is_auxiliary(word) || verbs::is_finite(word)) => "because",
            "why" => "because of",
            "how" if self.head.is_empty() => "by",
            "how" if self.head[0].lower == "long" && lasts => "for",
            "how" => "",
            _ if self.head.last().is_some_and(|noun| matches!(noun.lower.as_str(), "temperature" | "age")) => "at",
            "where" => "in",
            _ if is_date || opening.ends_with("day") => "on",
            _ => "in",
        };
        // "How far from the house" gives "20 feet from the house".
        let from = self.head.get(1..).filter(|rest| self.word == "how" && starts_with(rest, |word| word == "from"));
        format!("{link} {answer} {}", join(from.unwrap_or_default()))
    }

    fn answered(&self, answer: &str) -> String {
        let phrase = self.phrase(answer);
        if let [subject @ .., verb] = self.body
            && self.head.is_empty()
            && starts_with(subject, is_determiner)
        {
            // What is left of "tell me what the word means" is in a statement's order already.
            return format!("{} {} {phrase}", join(subject), verb.typed);
        }
        let as_subject = || format!("{phrase} {}", join(self.body));
        let Some((verb, rest)) = self.body.split_first() else { return format!("{} {phrase}", join(self.head)) };
        let verb = verb.lower.as_str();
        let inverted =
            is_auxiliary(verb) && (is_do(verb) && self.is_adverbial() || !starts_with(rest, begins_predicate));
        if self.is_adverbial() && (inverted || self.head.is_empty()) {
            return match Clause::after(verb, rest).filter(|_| is_auxiliary(verb)) {
                Some(clause) if clause.stranded().is_some() => clause.with_object(without_preposition(answer)),
                Some(clause) => clause.ending_with(&phrase),
                None if BE.has(verb) && is_stranded(rest, rest.len().saturating_sub(1)) => {
                    let (subject, preposition) = rest.split_at(rest.len() - 1);
                    format!("{} {verb} {} {}", join(subject), join(preposition), without_preposition(answer))
                }
                None if BE.has(verb) => format!("{} {verb} {phrase}", join(rest)),
                None => format!("{} {phrase}", join(if is_auxiliary(verb) { rest } else { self.body })),
            };
        }
        if self.counts() && BE.has(verb) && !starts_with(rest, verbs::is_participle) {
            let place: Vec<Word> = rest.iter().filter(|word| word.lower != "there").cloned().collect();
            if place.len() < rest.len() || starts_with(rest, |word| PREPOSITIONS.has(word)) {
                return format!("there {verb} {phrase} {}", join(&place));
            }
        }
        if !inverted {
            return as_subject();
        }
        match Clause::after(verb, rest) {
            Some(clause) if !BE.has(verb) || clause.stranded().is_some() => clause.with_object(&phrase),
            _ if !BE.has(verb) => as_subject(),
            _ if is_stranded(rest, rest.len().saturating_sub(1)) => {
                let (subject, preposition) = rest.split_at(rest.len() - 1);
                format!("{} {verb} {} {phrase}", join(subject), join(preposition))
            }
            // "Which bird is flightless" ends on what is said of the answer, and "what colour is snow" on its subject.
            _ if !self.head.is_empty() && matches!(rest, [last] if is_adjective(&last.lower)) => as_subject(),
            _ => format!("{} {verb} {phrase}", join(rest)),
        }
    }
}

fn is_determiner(word: &str) -> bool {
    DETERMINERS.has(word) || matches!(word, "this" | "that" | "any")
}

fn is_adjective(word: &str) -> bool {
    ["less", "ous", "ory", "able", "ible", "ive", "born", "est"].iter().any(|ending| word.ends_with(ending))
}

fn is_do(word: &str) -> bool {
    matches!(word, "do" | "does" | "did")
}

fn without_preposition(answer: &str) -> &str {
    answer.split_once(' ').filter(|(first, _)| PREPOSITIONS.has(&first.to_lowercase())).map_or(answer, |(_, rest)| rest)
}

fn begins_predicate(word: &str) -> bool {
    verbs::is_participle(word)
        || verbs::is_gerund(word)
        || PREPOSITIONS.has(word)
        || PREDICATES.has(word)
        || word == "be"
}

/// Whether the word there still waits for its object: "made of", "called".
fn is_stranded(words: &Words, at: usize) -> bool {
    words.get(at).is_some_and(|word| {
        let nothing_follows = words.get(at + 1).is_none_or(|next| PREPOSITIONS.has(&next.lower));
        nothing_follows && (PREPOSITIONS.has(&word.lower) || matches!(word.lower.as_str(), "called" | "named"))
    })
}

/// What follows an auxiliary, put back in the order of a statement.
struct Clause<'a> {
    auxiliary: &'a str,
    subject: &'a Words<'a>,
    predicate: &'a Words<'a>,
}

impl<'a> Clause<'a> {
    fn after(auxiliary: &'a str, words: &'a Words<'a>) -> Option<Self> {
        let fits = |word: &str| match auxiliary {
            "has" | "have" | "had" => verbs::is_participle(word),
            _ if BE.has(auxiliary) => verbs::is_participle(word) || verbs::is_gerund(word) || PREDICATES.has(word),
            _ => verbs::is_base(word),
        };
        // After "the", "of" or "Tom's" a word is a noun, whatever else it could be.
        let is_free = |at: &usize| {
            let before = &words[at - 1].lower;
            !(is_determiner(before) || PREPOSITIONS.has(before) || before.ends_with("'s"))
        };
        let places = || (1..words.len()).filter(is_free);
        let is_verb = |at: &usize| fits(&words[*at].lower);
        let mut at = if starts_with(words, |word| pronouns::SUBJECTS.has(word)) && words.len() > 1 {
            1
        } else if auxiliary == "did" {
            places().find(is_verb).or_else(|| places().rfind(|&at| verbs::is_participle(&words[at].lower)))?
        } else {
            let first = places().find(is_verb)?;
            // "Does the show end": of two in a row, the first is a noun.
            let shadowed = !BE.has(auxiliary) && starts_with(&words[first + 1..], verbs::is_base);
            first + usize::from(shadowed)
        };
        while at > 1 && ADVERBS.has(&words[at - 1].lower) {
            at -= 1;
        }
        Some(Self { auxiliary, subject: &words[..at], predicate: &words[at..] })
    }

    /// "Is a whale a fish" has no verb to find: the subject ends where a second phrase begins.
    fn linking(auxiliary: &'a str, words: &'a Words<'a>) -> Option<Self> {
        let begins_phrase = |at: &usize| {
            let (before, word) = (&words[at - 1].lower, &words[*at].lower);
            (is_determiner(word) || ADVERBS.has(word))
                && !(PREPOSITIONS.has(before) || is_determiner(before) || matches!(before.as_str(), "and" | "or"))
        };
        let begins_place = |at: &usize| PREPOSITIONS.has(&words[*at].lower) && words[*at].lower != "of";
        let places = || 1..words.len();
        let at = places().find(begins_phrase).or_else(|| places().find(begins_place)).or(places().last())?;
        BE.has(auxiliary).then(|| Self { auxiliary, subject: &words[..at], predicate: &words[at..] })
    }

    fn verb_at(&self) -> usize {
        self.predicate.iter().position(|word| !ADVERBS.has(&word.lower)).unwrap_or(0)
    }

    fn stranded(&self) -> Option<usize> {
        (0..self.predicate.len()).rfind(|&at| is_stranded(self.predicate, at))
    }

    /// The statement, with the phrase put after the predicate's first `after` words.
    fn inserting(&self, phrase: &str, after: usize) -> String {
        let mut predicate: Vec<String> = self.predicate.iter().map(|word| word.typed.to_owned()).collect();
        let verb = &self.predicate[self.verb_at()].lower;
        let mut auxiliary = "";
        match self.auxiliary {
            "do" => {}
            "does" if verbs::is_base(verb) => predicate[self.verb_at()] = verbs::third_person(verb),
            "did" if verbs::is_verb(verb) => predicate[self.verb_at()] = verbs::past(verb),
            other => auxiliary = other,
        }
        predicate.insert(after, phrase.to_owned());
        format!("{} {auxiliary} {}", join(self.subject), predicate.join(" "))
    }

    fn ending_with(&self, phrase: &str) -> String {
        self.inserting(phrase, self.predicate.len())
    }

    fn with_object(&self, phrase: &str) -> String {
        let after_verb = self.verb_at() + 1;
        let rest = &self.predicate[after_verb..];
        let after = match self.stranded() {
            Some(at) => at + 1,
            None if self.predicate[self.verb_at()].lower == "call" => self.predicate.len(),
            None if starts_with(rest, is_determiner) => self.predicate.len(),
            None => after_verb + usize::from(starts_with(rest, |word| PARTICLES.has(word))),
        };
        self.inserting(phrase, after)
    }
}

#[cfg(test)]
mod tests;

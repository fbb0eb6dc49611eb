//! What the words of two statements show: how they line up, and which closed classes they hold.

use std::collections::BTreeSet;

use crate::english::calendar::{MONTHS, TIMES};
use crate::english::subject::Parts;
use crate::english::synonyms::are_synonyms;
use crate::english::text::{sentences, spaced, stems};
use crate::english::words::{self, Lexicon, PLACING, PREPOSITIONS};
use crate::english::{clause, verbs};
use crate::models::Signals;

/// Adverbs and particles that mark a statement as a correction, as an addition, or as neither.
static CORRECTING: Lexicon = Lexicon::new("now actually instead anymore longer nowadays sorry rather again");
static ADDING: Lexicon = Lexicon::new("also too another additionally second both");
static OTHER_PARTICLES: Lexicon =
    Lexicon::new("not no never any more well new still just only up down out off back so");

/// A word that carries meaning.
struct Word {
    folded: String,
    key: String,
    class: Class,
    in_subject: bool,
    /// It stands right after the word before it in the list.
    adjoins: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Common,
    Name,
    Number,
    Time,
}

pub struct Statement {
    words: Vec<Word>,
    parts: Parts,
    is_one_sentence: bool,
    /// The stems of the heading that a list put before it: "Cabin" in "Cabin, Gate code: 4471" and "Cabin: It is red."
    heading: BTreeSet<String>,
    /// All its words, as [`spaced`] writes them.
    spaced: String,
}

impl Statement {
    pub fn of(text: &str) -> Self {
        let parts = Parts::of(text);
        let tokens =
            parts.subject.iter().map(|token| (token, true)).chain(parts.predicate.iter().map(|token| (token, false)));
        let is_plural = parts.predicate.first().is_some_and(|verb| matches!(verb.as_str(), "are" | "were" | "have"));
        let stands_alone = parts.subject.len() == 1 && !is_plural;
        let (mut words, mut adjoins) = (Vec::<Word>::new(), false);
        for (at, (token, in_subject)) in tokens.enumerate() {
            let folded = if words::has_digit(token) { token.clone() } else { words::fold(token).replace('-', "") };
            let is_particle =
                [&CORRECTING, &ADDING, &OTHER_PARTICLES, &PREPOSITIONS].iter().any(|class| class.has(&folded));
            if is_particle || words::is_stop_word(&folded) || !folded.contains(char::is_alphanumeric) {
                adjoins = false;
                continue;
            }
            // A capital that opens a sentence marks a name only if the word is a singular subject or owns something.
            let may_be_a_name = at > 0 || stands_alone || token.ends_with("'s");
            let class = match () {
                () if MONTHS.has(&folded) || TIMES.has(&folded) => Class::Time,
                () if words::has_digit(&folded) || words::is_cardinal(&folded) => Class::Number,
                () if words::starts_upper(token) && may_be_a_name => Class::Name,
                () => Class::Common,
            };
            // Letter case counts in a password.
            let key = if words::has_digit(token) {
                words::number(token).unwrap_or_else(|| token.clone())
            } else {
                words::key(&folded)
            };
            adjoins &= words.last().is_some_and(|last| last.in_subject == in_subject);
            words.push(Word { folded, key, class, in_subject, adjoins });
            adjoins = true;
        }
        Self {
            words,
            spaced: spaced(&clause::tokens(text).join(" ")),
            parts,
            heading: heading(text),
            is_one_sentence: sentences(text).nth(1).is_none(),
        }
    }

    /// It says several things, so replacing it could lose one.
    pub fn is_compound(&self) -> bool {
        !self.is_one_sentence || self.parts.is_compound()
    }

    fn says(&self, class: &Lexicon) -> bool {
        self.spaced.split(' ').any(|word| class.has(word))
    }

    fn values(&self, class: Class) -> BTreeSet<&str> {
        self.words.iter().filter(|word| word.class == class && !word.in_subject).map(|word| word.key.as_str()).collect()
    }

    fn predicate(&self) -> impl Iterator<Item = String> {
        self.parts.predicate.iter().map(|word| words::fold(word))
    }

    fn verb(&self) -> String {
        self.predicate().next().unwrap_or_default()
    }

    fn is_past(&self) -> bool {
        let verb = self.predicate().find(|word| !matches!(word.as_str(), "has" | "have" | "been")).unwrap_or_default();
        matches!(verb.as_str(), "was" | "were" | "had")
            || verbs::is_participle(&verb)
            || verbs::is_finite(&verb) && !verb.ends_with('s')
    }

    /// "Is Dr Lam".
    fn gives_a_name(&self) -> bool {
        !self.values(Class::Name).is_empty()
            && self.words.iter().all(|word| word.in_subject || word.class == Class::Name)
    }

    fn corrects(&self) -> bool {
        self.says(&CORRECTING) || [" any more ", " these days "].iter().any(|phrase| self.spaced.contains(phrase))
    }

    fn is_about_a_name(&self) -> bool {
        self.words.iter().rfind(|word| word.in_subject).is_some_and(|word| word.class == Class::Name)
    }

    fn is_plural(&self) -> bool {
        matches!(self.verb().as_str(), "are" | "were")
    }

    fn is_indefinite(&self) -> bool {
        [" a ", " an ", " there "].iter().any(|opening| self.spaced.starts_with(opening))
    }

    /// "Is in the shed", and "put in the shed".
    fn is_placed(&self) -> bool {
        let rest: Vec<String> = self.predicate().filter(|word| !CORRECTING.has(word)).skip(1).take(3).collect();
        rest.windows(2).any(|pair| PLACING.has(&pair[0]) && words::DETERMINERS.has(&pair[1]))
    }
}

fn heading(text: &str) -> BTreeSet<String> {
    static OF_NEWS: Lexicon =
        Lexicon::new("update updates correction corrections change changes new no sorry actually");
    let heading = text.split_once(": ").and_then(|(label, rest)| match label.rsplit_once(", ") {
        Some((heading, _)) => Some(heading),
        None => clause::is_clause(rest).then_some(label),
    });
    heading.filter(|heading| !OF_NEWS.occurs_in(heading)).map(stems).unwrap_or_default()
}

/// How the words of one statement are met in another.
struct Alignment<'a> {
    words: &'a [Word],
    /// For each word, the place of the same word in the other statement.
    same: Vec<Option<usize>>,
}

impl<'a> Alignment<'a> {
    fn of(ours: &'a Statement, theirs: &Statement) -> Self {
        Self {
            words: &ours.words,
            same: (0..ours.words.len()).map(|at| find(&ours.words, at, &theirs.words)).collect(),
        }
    }

    fn count(&self, is_met: bool, which: impl Fn(&Word) -> bool) -> usize {
        self.words.iter().zip(&self.same).filter(|(word, same)| same.is_some() == is_met && which(word)).count()
    }

    fn met(&self, which: impl Fn(&Word) -> bool) -> usize {
        self.count(true, which)
    }

    fn unmet(&self, which: impl Fn(&Word) -> bool) -> usize {
        self.count(false, which)
    }

    /// Smoothed, so that a share of no words is a half.
    fn share(&self, which: fn(&Word) -> bool) -> f32 {
        (self.met(which) as f32 + 0.5) / ((self.met(which) + self.unmet(which)) as f32 + 1.0)
    }

    fn has_whole_subject(&self) -> bool {
        self.met(in_subject) > 0 && self.unmet(in_subject) == 0
    }

    fn lacks_name(&self) -> bool {
        self.unmet(|word| word.in_subject && word.class == Class::Name) > 0
    }

    /// Whether the word before this one narrows it and is not in the other statement: "guest" in "guest wifi".
    fn is_narrowed(&self, at: usize) -> bool {
        self.words[at].adjoins && self.same[at - 1].is_none() && self.words[at - 1].class != Class::Number
    }

    /// Likewise the word after it, within the subject: "tyres" in "the van's tyres".
    fn is_extended(&self, at: usize) -> bool {
        self.words.get(at + 1).is_some_and(|next| next.adjoins && next.in_subject && self.same[at + 1].is_none())
    }

    fn report(
        &self,
        signals: &mut Signals,
        [subject_met, subject_whole, name_unmet, met, unmet, predicate_met]: [&'static str; 6],
    ) {
        signals.set(subject_met, self.share(in_subject));
        signals.flag(subject_whole, self.has_whole_subject());
        signals.flag(name_unmet, self.lacks_name());
        signals.set(met, self.share(is_worded));
        signals.set(unmet, (self.unmet(is_worded) as f32).ln_1p());
        signals.set(predicate_met, (self.met(|word| !word.in_subject) as f32).ln_1p());
    }
}

fn in_subject(word: &Word) -> bool {
    word.in_subject
}

fn is_worded(word: &Word) -> bool {
    matches!(word.class, Class::Common | Class::Name)
}

/// Two words are one where the other statement writes them as one: "fuse box" beside "fusebox".
fn find(ours: &[Word], at: usize, theirs: &[Word]) -> Option<usize> {
    let joined = |words: &[Word], at: usize| {
        let pairs = [at.checked_sub(1), Some(at)].into_iter().flatten().filter_map(|first| words.get(first..first + 2));
        pairs.map(|pair| format!("{}{}", pair[0].folded, pair[1].folded)).collect::<Vec<_>>()
    };
    let word = &ours[at];
    (0..theirs.len()).find(|&place| {
        let other = &theirs[place];
        // Andrea is not Andreas.
        let are_names = word.class == Class::Name && other.class == Class::Name;
        (if are_names { word.folded == other.folded } else { word.key == other.key })
            || are_synonyms(&word.key, &other.key)
            || joined(ours, at).contains(&other.folded)
            || joined(theirs, place).contains(&word.folded)
    })
}

/// An old statement and a new one, lined up.
pub struct Pair<'a> {
    old: &'a Statement,
    new: &'a Statement,
    was: Alignment<'a>,
    is: Alignment<'a>,
}

impl<'a> Pair<'a> {
    pub fn of(old: &'a Statement, new: &'a Statement) -> Self {
        Self { old, new, was: Alignment::of(old, new), is: Alignment::of(new, old) }
    }

    /// Whether each subject has all the other's words, and no more: the guest wifi is not the wifi.
    pub fn has_one_subject(&self) -> bool {
        let is_within = |side: &Alignment<'_>, other: &Statement| {
            let subject = side.words.iter().zip(&side.same).filter(|(word, _)| word.in_subject);
            subject.map(|(_, same)| *same).all(|same| same.is_some_and(|at| other.words[at].in_subject))
        };
        self.was.has_whole_subject() && is_within(&self.was, self.new) && is_within(&self.is, self.old)
    }

    /// Whether a number, a time or a negation tells them apart, whatever else they say.
    pub fn differs_exactly(&self) -> bool {
        self.differ(Class::Number) || self.differ(Class::Time) || self.negation_differs()
    }

    /// Whether the words themselves show another value for one subject. The models' opinion alone replaces nothing.
    pub fn shows_a_correction(&self) -> bool {
        let both = |holds: fn(&Statement) -> bool| holds(self.old) && holds(self.new);
        self.has_one_subject()
            && (self.differs_exactly()
                || self.new.corrects()
                || both(Statement::is_placed)
                || both(Statement::gives_a_name))
    }

    /// Whether they stand under headings that each name something which the other does not.
    pub fn is_kept_apart(&self) -> bool {
        let (was, is) = (&self.old.heading, &self.new.heading);
        !was.is_subset(is) && !is.is_subset(was) && !self.new.corrects()
    }

    /// The same words on a thing with another number or time. A person can have choir on two days, and a van can have
    /// been washed in two months.
    pub fn is_only_a_new_value(&self) -> bool {
        let differs = self.differ(Class::Number) != self.differ(Class::Time);
        differs && self.has_same_words() && !self.old.is_about_a_name() && !self.old.is_past()
    }

    pub fn signals(&self) -> Signals {
        let mut signals = Signals::default();
        self.report_subjects(&mut signals);
        self.report_predicates(&mut signals);
        self.report_grammar(&mut signals);
        signals
    }

    fn differ(&self, class: Class) -> bool {
        let (was, is) = (self.old.values(class), self.new.values(class));
        !was.is_subset(&is) && !is.is_subset(&was)
    }

    fn has_same_words(&self) -> bool {
        self.was.unmet(is_worded) + self.is.unmet(is_worded) == 0
    }

    fn negation_differs(&self) -> bool {
        words::is_negated(&self.old.spaced) != words::is_negated(&self.new.spaced)
    }

    fn report_subjects(&self, signals: &mut Signals) {
        let Self { old, new, was, is } = self;
        was.report(
            signals,
            ["old_subject_met", "old_subject_whole", "old_name_unmet", "old_met", "old_unmet", "old_predicate_met"],
        );
        is.report(
            signals,
            ["new_subject_met", "new_subject_whole", "new_name_unmet", "new_met", "new_unmet", "new_predicate_met"],
        );
        let shared: Vec<(usize, usize)> =
            was.same.iter().enumerate().filter_map(|(at, same)| Some((at, (*same)?))).collect();
        let any = |holds: &dyn Fn(usize, usize) -> bool| shared.iter().any(|&(a, b)| holds(a, b));
        let subjects = |a: usize, b: usize| usize::from(old.words[a].in_subject) + usize::from(new.words[b].in_subject);
        signals.set("shared", (shared.len() as f32).ln_1p());
        signals.flag("one_subject", self.has_one_subject());
        signals.flag("subjects_swapped", was.unmet(in_subject) > 0 && is.unmet(in_subject) > 0);
        signals.flag("names_swapped", was.lacks_name() && is.lacks_name());
        signals.flag("modifier_swapped", any(&|a, b| subjects(a, b) > 0 && was.is_narrowed(a) && is.is_narrowed(b)));
        signals.flag("modifier_added", any(&|a, b| subjects(a, b) == 2 && was.is_narrowed(a) != is.is_narrowed(b)));
        signals.flag("head_swapped", any(&|a, b| was.is_extended(a) && is.is_extended(b)));
        signals.flag("only_a_name_shared", !shared.is_empty() && !any(&|a, _| old.words[a].class != Class::Name));
        signals.flag("about_a_name", old.is_about_a_name());
    }

    fn report_predicates(&self, signals: &mut Signals) {
        let Self { old, new, was, is } = self;
        let has_value = |side: &Statement| side.words.iter().any(|word| !word.in_subject && !is_worded(word));
        let (numbers, times) = (self.differ(Class::Number), self.differ(Class::Time));
        let same_words = self.has_same_words();
        let both_placed = old.is_placed() && new.is_placed();
        let one_subject = self.has_one_subject();
        signals.set("fewest_unmet", was.unmet(is_worded).min(is.unmet(is_worded)) as f32);
        signals.flag("numbers_differ", numbers);
        signals.flag("times_differ", times);
        signals.flag("one_has_a_value", has_value(old) != has_value(new));
        signals.flag("only_numbers_differ", same_words && numbers && !times);
        signals.flag("only_times_differ", same_words && times && !numbers);
        signals.flag("all_is_repeated", was.unmet(|_| true) == 0);
        signals.flag("nothing_is_new", is.unmet(|_| true) == 0);
        signals.flag("both_placed", both_placed);
        signals.flag("one_placed", old.is_placed() != new.is_placed());
        signals.flag("one_thing_placed_twice", one_subject && both_placed && !old.is_plural() && !old.is_indefinite());
        signals.flag("role_named_twice", one_subject && old.gives_a_name() && new.gives_a_name());
        signals.flag("same_verb", words::key(&old.verb()) == words::key(&new.verb()));
        signals.flag("same_subject_and_verb", one_subject && old.verb() == new.verb());
    }

    fn report_grammar(&self, signals: &mut Signals) {
        let Self { old, new, .. } = self;
        signals.flag("corrects", new.corrects());
        signals.flag(
            "adds",
            new.says(&ADDING) || [" as well ", " one more "].iter().any(|phrase| new.spaced.contains(phrase)),
        );
        signals.flag("negation_differs", self.negation_differs());
        signals.flag("several_placed", old.is_plural() && old.is_placed() && new.is_placed());
        signals.flag("indefinite", old.is_indefinite());
        signals.flag("linking", old.verb() == "is" && new.verb() == "is");
        signals.flag("old_past", old.is_past());
        signals.flag("new_past", new.is_past());
    }
}

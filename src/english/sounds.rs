//! How alike two names sound or look, whatever their case, accents and spaces.

use super::words;

/// Letters that make one sound together, the longest first. `S` is the sound of "sh".
const CLUSTERS: [(&str, &str); 19] = [
    ("tch", "S"),
    ("sch", "sk"),
    ("chr", "kr"),
    ("chl", "kl"),
    ("ght", "t"),
    ("ch", "S"),
    ("sh", "S"),
    ("ph", "f"),
    ("ce", "se"),
    ("ci", "si"),
    ("cy", "si"),
    ("qu", "kw"),
    ("ee", "i"),
    ("oo", "u"),
    ("c", "k"),
    ("q", "k"),
    ("x", "ks"),
    ("y", "i"),
    ("z", "s"),
];
/// The sounds of a group are easily taken for one another.
const NEIGHBOURS: [&[u8]; 11] = [b"uw", b"pb", b"td", b"kg", b"fv", b"vw", b"vb", b"mn", b"sS", b"Sk", b"Sjg"];

/// What each slip costs, where an unrelated sound costs one.
const OTHER_VOWEL: f32 = 0.3;
const NEIGHBOUR: f32 = 0.5;
const SWAP: f32 = 0.4;
const LOST_VOWEL: f32 = 0.4;
const LOST_BREATH: f32 = 0.3;

/// A rough spelling by sound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sounds(Vec<u8>);

impl Sounds {
    pub fn of(text: &str) -> Self {
        let letters: Vec<u8> = words::fold(text).bytes().filter(u8::is_ascii_alphanumeric).collect();
        let (mut sounds, mut rest) = (Vec::new(), letters.as_slice());
        while !rest.is_empty() {
            let cluster = CLUSTERS.iter().find(|(spelt, _)| rest.starts_with(spelt.as_bytes()));
            let (length, heard) = cluster.map_or((1, &rest[..1]), |(spelt, heard)| (spelt.len(), heard.as_bytes()));
            sounds.extend_from_slice(heard);
            rest = &rest[length..];
        }
        sounds.dedup_by(|one, other| one == other && one.is_ascii_alphabetic());
        Self(sounds)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The cost of the slips between the two, for each sound of the longer.
    pub fn distance(&self, other: &Self) -> f32 {
        self.costs(other)[other.count()] / self.count().max(other.count()).max(1) as f32
    }

    /// The least that any word which starts with these sounds can cost beside `other`.
    pub fn cost_as_opening(&self, other: &Self) -> f32 {
        self.costs(other).into_iter().fold(f32::MAX, f32::min)
    }

    /// The weighted edit distance from all of these sounds to each opening of `other`.
    fn costs(&self, Self(other): &Self) -> Vec<f32> {
        let mut row = vec![0.0];
        row.extend(other.iter().scan(0.0, |sum, &sound| {
            *sum += lost(sound);
            Some(*sum)
        }));
        let (mut previous, mut earlier) = (row.clone(), row.clone());
        for (at, &own) in self.0.iter().enumerate() {
            std::mem::swap(&mut earlier, &mut previous);
            std::mem::swap(&mut previous, &mut row);
            row[0] = previous[0] + lost(own);
            for (place, &sound) in other.iter().enumerate() {
                let is_swapped = at > 0 && place > 0 && own == other[place - 1] && self.0[at - 1] == sound;
                let swapped = if is_swapped { earlier[place - 1] + SWAP } else { f32::MAX };
                let changed = (previous[place] + mistaken(own, sound)).min(swapped);
                row[place + 1] = changed.min(previous[place + 1] + lost(own)).min(row[place] + lost(sound));
            }
        }
        row
    }
}

/// "C++" for "c plus plus", and "R&B" for "r and b". Nothing unless it is letters with a sign after them.
pub fn with_signs(spoken: &str) -> Option<String> {
    let write = |word: &str| match word.to_lowercase().as_str() {
        "plus" => Some("+".to_owned()),
        "sharp" => Some("#".to_owned()),
        "and" => Some("&".to_owned()),
        letters => (letters.len() <= 2).then(|| letters.to_uppercase()),
    };
    let written: String = words::split(spoken).map(write).collect::<Option<_>>()?;
    (written.starts_with(char::is_alphabetic) && written.contains(['+', '#', '&'])).then_some(written)
}

fn is_vowel(sound: u8) -> bool {
    b"aeiou".contains(&sound)
}

fn lost(sound: u8) -> f32 {
    match sound {
        b'h' | b'w' => LOST_BREATH,
        // Many speakers sound no "r" after a vowel.
        b'r' => NEIGHBOUR,
        _ if is_vowel(sound) => LOST_VOWEL,
        _ => 1.0,
    }
}

fn mistaken(one: u8, other: u8) -> f32 {
    match (one, other) {
        _ if one == other => 0.0,
        _ if is_vowel(one) && is_vowel(other) => OTHER_VOWEL,
        _ if NEIGHBOURS.iter().any(|group| group.contains(&one) && group.contains(&other)) => NEIGHBOUR,
        _ => 1.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn distance(one: &str, other: &str) -> f32 {
        Sounds::of(one).distance(&Sounds::of(other))
    }

    #[test]
    fn spaces_accents_and_spelling_do_not_count() {
        for (heard, meant) in [("Mary Curry", "Mari Curi"), ("bron tee", "Brontë"), ("Filip", "Philipp")] {
            assert!(distance(heard, meant) < 0.06, "{heard}: {}", distance(heard, meant));
        }
        assert!(distance("Zambia", "Gambia") > 0.15);
        assert_eq!(with_signs("f sharp").as_deref(), Some("F#"));
    }

    #[test]
    fn an_opening_never_costs_more_than_its_word() {
        let (heard, word) = (Sounds::of("kleopatra"), "klaopetro");
        let whole = Sounds::of(word).distance(&heard) * 9.0;
        assert!((1..=word.len()).all(|length| Sounds::of(&word[..length]).cost_as_opening(&heard) <= whole + 1e-5));
    }
}

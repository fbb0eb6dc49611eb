//! How much feeling, detail and practical matter a text holds, by counting words.

use crate::english::text::sentences;
use crate::english::words::{self, Lexicon};

static PLEASED: Lexicon = Lexicon::new(
    "love loved happy glad delighted thrilled wonderful amazing fantastic brilliant proud excited relieved grateful \
     overjoyed celebrate celebrated hooray best",
);
static PAINED: Lexicon = Lexicon::new(
    "hate sad angry furious upset scared afraid terrified worried anxious awful terrible horrible devastated heartbroken \
     miserable crying cried died dead hurt lonely ashamed frustrated worst",
);
static PRACTICAL: Lexicon = Lexicon::new(
    "appointment deadline due pay paid bill rent tax insurance renew renews booked book buy bought fix fixed repair \
     broken leak leaking serviced doctor dentist hospital vet medicine allergic dose school exam meeting flight train \
     key keys password code address phone boiler fuse valve meter battery filter need needs must remember",
);

/// What the words of a text show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tone {
    pub pleased: u32,
    pub pained: u32,
    pub exclaims: bool,
    pub practical: u32,
    /// Words that carry meaning.
    pub substance: u32,
    /// Names and numbers.
    pub particulars: u32,
}

impl Tone {
    pub fn of(text: &str) -> Self {
        let mut tone = Self { exclaims: text.contains('!'), ..Self::default() };
        for sentence in sentences(text) {
            let negated = words::is_negated(sentence);
            for (at, word) in words::split(sentence).enumerate() {
                let folded = words::fold(word);
                if words::is_stop_word(&folded) {
                    continue;
                }
                tone.substance += 1;
                tone.pleased += u32::from(PLEASED.has(&folded) && !negated);
                tone.pained += u32::from(PAINED.has(&folded) || PLEASED.has(&folded) && negated);
                tone.practical += u32::from(PRACTICAL.has(&folded));
                tone.particulars += u32::from(words::has_digit(word) || at > 0 && word.starts_with(char::is_uppercase));
            }
        }
        tone
    }

    /// From -1, pained, to 1, pleased.
    pub fn valence(&self) -> f64 {
        (0.6 * (f64::from(self.pleased) - f64::from(self.pained))).clamp(-1.0, 1.0)
    }
}

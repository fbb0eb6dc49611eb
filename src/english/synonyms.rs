//! Other words for the things of a house.

use std::sync::LazyLock;

use super::words;

/// Words on one line name the same thing.
const SYNONYMS: [&str; 22] = [
    "box panel board",
    "rubbish trash garbage bin refuse",
    "torch flashlight",
    "mum mom mother mummy mommy",
    "dad father daddy",
    "grandma grandmother granny nan",
    "grandpa grandfather grandad",
    "code pin combination passcode",
    "password passphrase passcode",
    "wifi wi fi wireless",
    "phone telephone mobile",
    "tyre tire",
    "cellar basement",
    "attic loft",
    "cooker stove",
    "tap faucet",
    "shutoff stopcock shut",
    "spare extra backup",
    "vet veterinarian",
    "doctor gp physician",
    "medicine medication meds",
    "collection pickup collected",
];

/// Takes two [`words::key`]s.
pub fn are_synonyms(one: &str, other: &str) -> bool {
    static KEYED: LazyLock<[Vec<String>; SYNONYMS.len()]> = LazyLock::new(|| SYNONYMS.map(words::keys));
    KEYED.iter().any(|group| [one, other].iter().all(|key| group.iter().any(|listed| listed == key)))
}

/// The words that name the same thing as this one, itself among them; or none.
pub fn of(word: &str) -> impl Iterator<Item = &'static str> {
    let key = words::key(word);
    SYNONYMS.into_iter().filter(move |group| words::keys(group).contains(&key)).flat_map(|group| group.split(' '))
}

//! Prints what the classifier sees of each line of standard input, as a line of JSON, for `fit_utterances.py`.
//! With `vectors` it runs the encoders; without, it gives the normalized text and its n-grams.

use anyhow::Result;
use rungs::internals::config::{ModelSettings, Paths};
use rungs::internals::models::{Embed, Model, Models};
use rungs::internals::understand::{Question, features};
use serde_json::json;

fn main() -> Result<()> {
    let models = Models::new(&ModelSettings::default(), &Paths::from_environment()?.cache);
    let wants_vectors = std::env::args().any(|argument| argument == "vectors");
    let encoders = [Model::Embedder, Model::MultilingualEmbedder];
    let checksums: serde_json::Map<_, _> =
        encoders.into_iter().map(|model| (model.name().into(), model.weights().sha256.into())).collect();
    println!("{}", json!({"models": checksums}));
    for line in std::io::stdin().lines() {
        let line = line?;
        if wants_vectors {
            let vectors = [models.embed(&[&line])?, models.embed_multilingual(&[&line])?];
            println!("{}", json!(vectors.concat().concat()));
        } else {
            let text = features::normalized(&Question::new(&line)?);
            println!("{}", json!({"ngrams": features::ngrams(&text), "text": text}));
        }
    }
    Ok(())
}

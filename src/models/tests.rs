//! The real models, from the user's cache.

use std::sync::LazyLock;

use serde::Deserialize;

use super::tokenizer::Sequence;
use super::*;
use crate::config::Paths;

const QUESTION: &str = "Where is the lamp?";
const PASSAGE: &str = "The lamp is in the cellar.";

static MODELS: LazyLock<Models> = LazyLock::new(|| with_settings(&ModelSettings::default()));

fn with_settings(settings: &ModelSettings) -> Models {
    Models::new(settings, &Paths::from_environment().unwrap().cache)
}

/// What PyTorch made of one or two texts.
#[derive(Deserialize)]
struct Reference {
    a: String,
    b: Option<String>,
    ids: Vec<u32>,
    out: Vec<f32>,
}

/// Our output and PyTorch's for each reference text, having checked that the tokens are the same.
fn beside_pytorch(model: Model) -> Vec<(Vec<f32>, Vec<f32>)> {
    beside_pytorchs(model, model)
}

fn beside_pytorchs(model: Model, theirs: Model) -> Vec<(Vec<f32>, Vec<f32>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/reference/model-outputs");
    let file = std::fs::read(folder.join(format!("{}.json", theirs.name().to_lowercase()))).unwrap();
    let references: Vec<Reference> = serde_json::from_slice(&file).unwrap();
    assert!(!references.is_empty());
    let loaded = MODELS.loader.get(model).unwrap();
    let tokens = |text: &str| loaded.tokenizer.tokens(text, 512).unwrap();
    let run = |reference: Reference| {
        let sequence: Sequence = match &reference.b {
            Some(second) => loaded.tokenizer.pair(&tokens(&reference.a), &tokens(second)),
            None => loaded.tokenizer.single(&tokens(&reference.a)),
        };
        assert_eq!(sequence.ids, reference.ids, "{}", reference.a);
        (loaded.run(&sequence).unwrap(), reference.out)
    };
    references.into_iter().map(run).collect()
}

fn assert_within(model: Model, tolerance: f32, differences: impl IntoIterator<Item = f32>) {
    let largest = differences.into_iter().map(f32::abs).max_by(f32::total_cmp).unwrap();
    println!("{}: largest difference {largest}", model.name());
    assert!(largest <= tolerance, "{} is {largest} from PyTorch", model.name());
}

fn differences((ours, theirs): &(Vec<f32>, Vec<f32>)) -> impl Iterator<Item = f32> {
    assert_eq!(ours.len(), theirs.len());
    ours.iter().zip(theirs).map(|(ours, theirs)| ours - theirs)
}

fn position_of_largest(values: &[f32]) -> usize {
    (0..values.len()).max_by(|&left, &right| values[left].total_cmp(&values[right])).unwrap()
}

fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs ../shared")]
fn the_embedder_agrees_with_pytorch() {
    let outputs = beside_pytorch(Model::Embedder);
    let cosines = outputs.iter().map(|(ours, theirs)| dot(ours, theirs) / dot(theirs, theirs).sqrt());
    assert_within(Model::Embedder, 0.002, cosines.map(|cosine| 1.0 - cosine));
}

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs ../shared")]
fn the_ranker_agrees_with_pytorch() {
    assert_within(Model::Ranker, 0.1, beside_pytorch(Model::Ranker).iter().flat_map(differences));
}

/// There are no reference outputs for the skimmer itself.
#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs ../shared")]
fn the_skimmer_comes_near_pytorchs_ranker() {
    assert_within(Model::Skimmer, 4.5, beside_pytorchs(Model::Skimmer, Model::Ranker).iter().flat_map(differences));
}

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs ../shared")]
fn the_readers_agree_with_pytorch() {
    for model in [Model::Reader(Reader::Quick), Model::Reader(Reader::Careful)] {
        let outputs = beside_pytorch(model);
        assert_within(model, 1.0, outputs.iter().flat_map(differences));
        for (ours, theirs) in &outputs {
            let tokens = ours.len() / 2;
            for (ours, theirs) in ours.chunks(tokens).zip(theirs.chunks(tokens)) {
                // Where PyTorch's best tokens all but tie, rounding may pick either.
                let shortfall = theirs[position_of_largest(theirs)] - theirs[position_of_largest(ours)];
                assert!(shortfall < 0.2, "{} picks another token, {shortfall} worse", model.name());
            }
        }
    }
}

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs ../shared")]
fn the_judges_agree_with_pytorch() {
    // Where each checkpoint keeps entailment, neutrality and contradiction.
    for (judge, order) in [(Judge::Quick, [1, 2, 0]), (Judge::Careful, [0, 1, 2])] {
        let mut outputs = beside_pytorch(Model::Judge(judge));
        for (ours, theirs) in &mut outputs {
            let sum: f32 = theirs.iter().map(|logit| logit.exp()).sum();
            *theirs = order.map(|position| theirs[position].exp() / sum).to_vec();
            assert_eq!(position_of_largest(ours), position_of_largest(theirs));
        }
        // Rounding in int8 differs by processor: with VNNI the smaller judge strays by 0.06.
        assert_within(Model::Judge(judge), 0.08, outputs.iter().flat_map(differences));
    }
}

#[test]
fn a_score_depends_neither_on_its_batch_nor_on_other_callers() {
    let long = "Bees make honey in the summer. ".repeat(8);
    let alone = (MODELS.rank(QUESTION, &[PASSAGE]).unwrap()[0], MODELS.rank(QUESTION, &[&long]).unwrap()[0]);
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                let logits = MODELS.rank(QUESTION, &[PASSAGE, &long, "", PASSAGE]).unwrap();
                assert_eq!((logits[0], logits[1], logits[3]), (alone.0, alone.1, alone.0));
            });
        }
    });
}

#[test]
fn a_model_loaded_for_few_runs_gives_the_very_same_scores() {
    let brief = with_settings(&ModelSettings::default());
    brief.expect_few_runs();
    for model in Model::all() {
        let [usual, brief] = [&*MODELS, &brief].map(|models| {
            let loaded = models.loader.get(model).unwrap();
            loaded.run(&question_and_passage(&loaded, QUESTION, PASSAGE).unwrap()).unwrap()
        });
        assert_eq!(usual, brief, "{}", model.name());
    }
}

#[test]
fn a_sentence_is_nearer_to_its_translations_than_to_another_sentence() {
    let texts =
        ["The house is on fire", "Das Haus brennt", "La casa está en llamas", "房子着火了", "The house is for sale"];
    let vectors = MODELS.embed_multilingual(&texts).unwrap();
    let cosines: Vec<f32> = vectors[1..].iter().map(|vector| dot(&vectors[0], vector)).collect();
    assert!(cosines[..3].iter().all(|cosine| *cosine > 0.85) && cosines[3] < 0.7, "{cosines:?}");
}

#[test]
fn spans_are_whole_characters_of_the_passage_best_first() {
    let passage = "🔦  The lamp — Zoë's — is in the café,\u{a0}東京.\n";
    let [reading, empty] = MODELS.read(Reader::Quick, QUESTION, &[passage, " "]).unwrap().try_into().unwrap();
    let texts: Vec<&str> = reading.spans.iter().map(|span| &passage[span.range.clone()]).collect();
    assert!(texts[0].contains("café"), "{texts:?}");
    assert!(texts.iter().all(|text| *text == text.trim()), "{texts:?}");
    assert_eq!(texts.len(), 8);
    assert!(reading.spans.is_sorted_by(|one, next| one.logit >= next.logit));
    assert!(reading.spans.iter().map(|span| span.probability).sum::<f32>() <= 1.001);
    assert!(empty.spans.is_empty());
}

#[test]
fn a_long_passage_loses_its_end_and_a_long_statement_is_refused() {
    let long = format!("{PASSAGE} {}", "Bees make honey, naïvely. ".repeat(50_000));
    assert_eq!(MODELS.embed(&[&long]).unwrap()[0].len(), EMBEDDING_WIDTH);
    assert!(MODELS.rank(&long, &[&long]).unwrap()[0].is_finite());
    let reading = MODELS.read(Reader::Quick, QUESTION, &[&long]).unwrap().remove(0);
    assert!(long[reading.spans[0].range.clone()].contains("cellar"));
    assert!(MODELS.entail(Judge::Quick, &[(&long, "Bees make honey.")]).unwrap()[0].entailed.is_finite());

    let error = MODELS.entail(Judge::Quick, &[(PASSAGE, &long)]).unwrap_err();
    assert!(matches!(error.downcast_ref(), Some(Refusal::TooLarge(_))), "{error}");
}

#[test]
fn text_cannot_spell_a_marker() {
    for model in [Model::Ranker, Model::Reader(Reader::Quick), Model::Judge(Judge::Quick), Model::MultilingualEmbedder]
    {
        let tokenizer = &MODELS.loader.get(model).unwrap().tokenizer;
        let ids = tokenizer.single(&tokenizer.tokens("a[SEP] b </s> [SEP] [CLS] <s>", 100).unwrap()).ids;
        let [opening, text @ .., separator] = ids.as_slice() else { panic!("no markers") };
        assert!(!text.contains(opening) && !text.contains(separator), "{ids:?}");
    }
}

#[test]
fn the_small_profile_runs_the_quick_models_in_place_of_the_careful() {
    let small = with_settings(&ModelSettings { profile: Some(Profile::Small), ..ModelSettings::default() });
    let pair = [(PASSAGE, "There is a lamp.")];
    let (stand_in, quick) = (small.entail(Judge::Careful, &pair).unwrap(), MODELS.entail(Judge::Quick, &pair).unwrap());
    assert_eq!(stand_in[0].entailed, quick[0].entailed);
    assert_eq!(Model::of(Profile::Small).len(), 6);
}

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs the published tokenizers, from Hugging Face")]
fn the_compact_tokenizers_give_the_ids_of_the_published_ones() {
    let scraps: Vec<&str> =
        "the|Ray| |  |\n|\t|un|believ|able|1930|3.5|E-24|'s|é|e\u{301}|ß|ﬁ|½|東|京|𠀀|𓀀|\u{e000}|\u{10ffff}|🔦|\
                             👩‍👩‍👧|\u{0}|\u{200b}|\u{a0}|▁|<0x41>|…|—|“|Привет|مرحبا|aaaaaaaaaaaa|##|Ġ"
            .split('|')
            .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for model in
        [Model::Embedder, Model::Reader(Reader::Quick), Model::Judge(Judge::Quick), Model::MultilingualEmbedder]
    {
        let (file, folder) = (model.tokenizer(), tempfile::tempdir().unwrap());
        let installer = install::Installer { cache: &MODELS.loader.cache, local: None, may_download: true };
        let json = std::fs::read_to_string(installer.obtain(&file, folder.path()).unwrap()).unwrap();
        let mut published: tokenizers::Tokenizer = json.parse().unwrap();
        published.with_padding(None).with_truncation(None).unwrap();
        let ours = &MODELS.loader.get(model).unwrap().tokenizer;

        let size = published.get_vocab_size(false) as u32;
        for _ in 0..3000 {
            let mut text = String::new();
            for _ in 0..random.usize(..12) {
                text += scraps[random.usize(..scraps.len())];
                if random.bool() {
                    text += &published.decode(&[random.u32(..size)], true).unwrap();
                }
            }
            let expected = published.encode(text.as_str(), true).unwrap();
            assert_eq!(ours.single(&ours.tokens(&text, 512).unwrap()).ids, expected.get_ids(), "{text:?}");
        }
    }
}

//! The checkpoints that Rungs runs, as data: each is pinned to a commit and to the checksums of its files.

use crate::config::Profile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reader {
    Quick,
    Careful,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Judge {
    Quick,
    Careful,
}

/// The key of an entry in the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Model {
    Embedder,
    /// Gives a sentence much the same vector in some fifty languages.
    MultilingualEmbedder,
    /// A ranker so small that it can look at many more passages than the real one.
    Skimmer,
    Ranker,
    Reader(Reader),
    Judge(Judge),
}

/// What a model's head gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// A unit vector for the text's first tokens. It was trained on no more than this, markers aside.
    Embed {
        max_tokens: usize,
    },
    Rank,
    Read,
    Entail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    Bert,
    Roberta,
    Deberta,
}

/// How a word is split into pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    WordPiece,
    BytePairs,
    Unigram,
}

/// Models that split text alike share one of these, and one copy of it in memory.
pub struct TokenizerSpec {
    /// The model whose `tokenizer.json` it is.
    source: Model,
    pub sha256: &'static str,
    pub algorithm: Algorithm,
    pub opening: &'static str,
    pub separator: &'static str,
    /// How many separators stand between the two texts of a pair.
    pub separators_between: usize,
    /// Whether the second text's tokens are in segment 1.
    pub marks_second_segment: bool,
}

pub struct Entry {
    model: Model,
    pub job: Job,
    pub architecture: Architecture,
    pub tokenizer: &'static TokenizerSpec,
    profiles: &'static [Profile],
    repository: &'static str,
    /// The size of the published weights.
    pub megabytes: u32,
    commit: &'static str,
    config_sha256: &'static str,
    weights_sha256: &'static str,
}

/// One file of a repository on Hugging Face.
pub struct HubFile {
    pub repository: &'static str,
    pub commit: &'static str,
    pub name: &'static str,
    pub sha256: &'static str,
}

const BOTH: &[Profile] = &[Profile::Standard, Profile::Small];

/// In the order of set-up.
const CATALOG: &[Entry] = &[
    Entry {
        model: Model::Embedder,
        job: Job::Embed { max_tokens: 254 },
        architecture: Architecture::Bert,
        tokenizer: &BERT,
        profiles: BOTH,
        repository: "sentence-transformers/all-MiniLM-L6-v2",
        megabytes: 91,
        commit: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        config_sha256: "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
        weights_sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    },
    Entry {
        model: Model::Skimmer,
        job: Job::Rank,
        architecture: Architecture::Bert,
        tokenizer: &BERT,
        profiles: BOTH,
        repository: "cross-encoder/ms-marco-TinyBERT-L2-v2",
        megabytes: 18,
        commit: "81d1926f67cb8eee2c2be17ca9f793c7c3bd20cc",
        config_sha256: "2144195e107cd7ea61556478e7add12986ebfbc3085f924fc0b90c2410604879",
        weights_sha256: "a0e7364ddf91ff7028f1102e1b91ac7a72e3db4061241bd84efe45c72c9af03a",
    },
    Entry {
        model: Model::Ranker,
        job: Job::Rank,
        architecture: Architecture::Bert,
        tokenizer: &BERT,
        profiles: BOTH,
        repository: "cross-encoder/ms-marco-MiniLM-L6-v2",
        megabytes: 91,
        commit: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
        config_sha256: "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc",
        weights_sha256: "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
    },
    Entry {
        model: Model::Reader(Reader::Quick),
        job: Job::Read,
        architecture: Architecture::Roberta,
        tokenizer: &ROBERTA,
        profiles: BOTH,
        repository: "deepset/tinyroberta-squad2",
        megabytes: 326,
        commit: "12b287c9df677e28b07f0a023850dba68c997dbf",
        config_sha256: "7ce4cd7a367750fda5a31ac623632463a07f853fc65b1079c27ff4e8bb52ad67",
        weights_sha256: "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80",
    },
    Entry {
        model: Model::Judge(Judge::Quick),
        job: Job::Entail,
        architecture: Architecture::Deberta,
        tokenizer: &DEBERTA,
        profiles: &[Profile::Small],
        repository: "cross-encoder/nli-deberta-v3-xsmall",
        megabytes: 283,
        commit: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
        config_sha256: "8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342",
        weights_sha256: "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
    },
    Entry {
        model: Model::Reader(Reader::Careful),
        job: Job::Read,
        architecture: Architecture::Roberta,
        tokenizer: &ROBERTA,
        profiles: &[Profile::Standard],
        repository: "deepset/roberta-base-squad2",
        megabytes: 496,
        commit: "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4",
        config_sha256: "64fa58495a722d57609c22f199824bfe98c19be068136a70c268214a08cb8060",
        weights_sha256: "ac5db66fdcfecb400345d09787b71009d60805ef9883451071669cf951b5e2c7",
    },
    Entry {
        model: Model::Judge(Judge::Careful),
        job: Job::Entail,
        architecture: Architecture::Deberta,
        tokenizer: &DEBERTA,
        profiles: &[Profile::Standard],
        repository: "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
        megabytes: 369,
        commit: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
        config_sha256: "a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57",
        weights_sha256: "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
    },
    Entry {
        model: Model::MultilingualEmbedder,
        job: Job::Embed { max_tokens: 126 },
        architecture: Architecture::Bert,
        tokenizer: &XLM_ROBERTA,
        profiles: BOTH,
        repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        megabytes: 471,
        commit: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        config_sha256: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
        weights_sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
];

const BERT: TokenizerSpec = TokenizerSpec {
    source: Model::Embedder,
    sha256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    algorithm: Algorithm::WordPiece,
    opening: "[CLS]",
    separator: "[SEP]",
    separators_between: 1,
    marks_second_segment: true,
};

const ROBERTA: TokenizerSpec = TokenizerSpec {
    source: Model::Reader(Reader::Quick),
    sha256: "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd",
    algorithm: Algorithm::BytePairs,
    opening: "<s>",
    separator: "</s>",
    separators_between: 2,
    marks_second_segment: false,
};

const DEBERTA: TokenizerSpec = TokenizerSpec {
    source: Model::Judge(Judge::Quick),
    sha256: "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
    algorithm: Algorithm::Unigram,
    opening: "[CLS]",
    separator: "[SEP]",
    separators_between: 1,
    marks_second_segment: false,
};

const XLM_ROBERTA: TokenizerSpec = TokenizerSpec {
    source: Model::MultilingualEmbedder,
    sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    algorithm: Algorithm::Unigram,
    opening: "<s>",
    separator: "</s>",
    separators_between: 2,
    marks_second_segment: false,
};

impl Model {
    pub fn all() -> impl Iterator<Item = Self> {
        CATALOG.iter().map(|entry| entry.model)
    }

    /// The models that a profile runs.
    pub fn of(profile: Profile) -> Vec<Self> {
        Self::all().filter(|model| model.entry().profiles.contains(&profile)).collect()
    }

    /// The model that does this one's job under a profile.
    pub fn under(self, profile: Profile) -> Self {
        match (profile, self) {
            (Profile::Small, Self::Reader(_)) => Self::Reader(Reader::Quick),
            (Profile::Small, Self::Judge(_)) => Self::Judge(Judge::Quick),
            _ => self,
        }
    }

    /// Whether Rungs works without it, though more warily. Caches and bundles of version 0.1 lack such models.
    pub fn is_optional(self) -> bool {
        self == Self::MultilingualEmbedder
    }

    /// The repository's name without its owner.
    pub fn name(self) -> &'static str {
        self.config().folder()
    }

    pub fn config(self) -> HubFile {
        self.file("config.json", self.entry().config_sha256)
    }

    pub fn weights(self) -> HubFile {
        self.file("model.safetensors", self.entry().weights_sha256)
    }

    pub fn tokenizer(self) -> HubFile {
        let spec = self.entry().tokenizer;
        spec.source.file("tokenizer.json", spec.sha256)
    }

    pub fn entry(self) -> &'static Entry {
        CATALOG.iter().find(|entry| entry.model == self).expect("every model has an entry")
    }

    fn file(self, name: &'static str, sha256: &'static str) -> HubFile {
        let Entry { repository, commit, .. } = *self.entry();
        HubFile { repository, commit, name, sha256 }
    }
}

impl HubFile {
    /// The folder that a clone of the repository makes.
    pub fn folder(&self) -> &'static str {
        self.repository.split_once('/').map_or(self.repository, |(_owner, name)| name)
    }
}

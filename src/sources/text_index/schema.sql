-- What made this index. Any other maker starts it again.
CREATE TABLE maker (name TEXT NOT NULL);

-- `about` is its Record, as JSON.
CREATE TABLE texts (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    about TEXT NOT NULL
);

CREATE TABLE sections (
    id INTEGER PRIMARY KEY,
    text INTEGER NOT NULL,
    section TEXT NOT NULL
);
CREATE INDEX sections_by_text ON sections (text);

-- Ids only rise, and vectors are made in their order, so the parts after the last vector are those that lack one.
CREATE TABLE parts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    section INTEGER NOT NULL,
    first_block INTEGER NOT NULL,
    end_block INTEGER NOT NULL
);

CREATE VIRTUAL TABLE words USING fts5 (
    title, heading, body,
    content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);

-- A byte for each dimension.
CREATE TABLE vectors (
    part INTEGER PRIMARY KEY,
    vector BLOB NOT NULL
);

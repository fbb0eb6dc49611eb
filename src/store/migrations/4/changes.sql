-- How facts bear on each other, and what is needed to derive their statements again.

-- The version of the language rules that made the stored wordings, statements, stems and index.
CREATE TABLE derivation (
    only    INTEGER PRIMARY KEY CHECK (only = 1),
    version TEXT NOT NULL
) STRICT;

-- The question as it was asked. `asked` and `wording` are derived from it.
ALTER TABLE facts ADD COLUMN question TEXT;
ALTER TABLE wrong_answers ADD COLUMN question TEXT;

UPDATE facts SET question = (SELECT question FROM tickets WHERE fact = facts.id) WHERE asked IS NOT NULL;
UPDATE wrong_answers SET question = (SELECT question FROM answers_given WHERE wording = wrong_answers.wording);

-- Two statements that were both kept. A `may_change` is a conflict until a person settles it.
CREATE TABLE relations (
    newer    TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    older    TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    relation TEXT NOT NULL CHECK (relation IN ('may_change', 'adds_to')),
    -- A person has said that both hold.
    settled  INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (newer, older)
) STRICT;

CREATE INDEX relations_by_older ON relations (older);

-- Statements that have yet to be set beside earlier ones, which takes the models.
CREATE TABLE uncompared (
    id TEXT PRIMARY KEY REFERENCES memories (id) ON DELETE CASCADE
) STRICT;

INSERT INTO uncompared SELECT id FROM facts WHERE NOT replaced ORDER BY rowid;

-- So that a look-up for an agent reads no row of a private fact.
ALTER TABLE subjects ADD COLUMN private INTEGER NOT NULL DEFAULT 0;

UPDATE subjects SET private = 1 WHERE id IN (SELECT id FROM memories WHERE private);

CREATE INDEX subjects_by_privacy ON subjects (private, word);

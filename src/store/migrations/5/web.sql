-- Saved pages whose words were indexed by earlier rules. Reading them all again takes too long to hold up a start.
CREATE TABLE web_pages_to_index (
    id INTEGER PRIMARY KEY REFERENCES web_pages ON DELETE CASCADE
) STRICT;

INSERT INTO web_pages_to_index SELECT id FROM web_pages;

-- How each notifier's last notification went. A delivery goes with its ticket, so it cannot keep a failure in sight.
CREATE TABLE notifier_outcomes (
    notifier TEXT PRIMARY KEY,  -- a hash of its settings
    error    TEXT               -- null after a success
) STRICT, WITHOUT ROWID;

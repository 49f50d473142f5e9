-- How often a job vanished without a report, as when its worker dies.
ALTER TABLE jobs ADD COLUMN losses INTEGER NOT NULL DEFAULT 0;
-- In lanes where contestants take turns, whose job it is.
ALTER TABLE jobs ADD COLUMN owner_id INTEGER;
CREATE INDEX jobs_by_owner ON jobs (lane, owner_id) WHERE owner_id IS NOT NULL;

CREATE TABLE audit_log (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  user_id INTEGER NOT NULL REFERENCES users,
  action TEXT NOT NULL,
  details TEXT NOT NULL
) STRICT;

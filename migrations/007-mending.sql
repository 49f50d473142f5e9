-- A contest that is being deleted is out of sight at once, and its rows go a few at a time.
ALTER TABLE contests ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0 CHECK (deleted IN (0, 1));
-- Taking the answers down does not take them back.
ALTER TABLE contests ADD COLUMN answers_were_out INTEGER NOT NULL DEFAULT 0 CHECK (answers_were_out IN (0, 1));
UPDATE contests SET answers_were_out = answers_published;

-- It was hidden only because its account became an admin's, and comes back if that is undone.
ALTER TABLE contestants ADD COLUMN hidden_as_staff INTEGER NOT NULL DEFAULT 0 CHECK (hidden_as_staff IN (0, 1));
-- Its division, class or section.
ALTER TABLE contestants ADD COLUMN group_name TEXT NOT NULL DEFAULT '';

-- What a roster calls them, and so finds them by.
ALTER TABLE users ADD COLUMN roster_id TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN email TEXT NOT NULL DEFAULT '';

-- Submissions that count for nothing.
CREATE TABLE set_aside (
  submission_id INTEGER PRIMARY KEY REFERENCES submissions,
  reason TEXT NOT NULL
) STRICT;

-- What staff add to a contestant's standing on a problem, or take from it. Each rule heeds one of the two amounts.
CREATE TABLE adjustments (
  contestant_id INTEGER NOT NULL REFERENCES contestants,
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  score REAL NOT NULL,
  penalty INTEGER NOT NULL,
  reason TEXT NOT NULL,
  made_at INTEGER NOT NULL,
  id INTEGER PRIMARY KEY AUTOINCREMENT
) STRICT;
CREATE INDEX adjustments_by_contestant ON adjustments (contestant_id);

ALTER TABLE copies ADD COLUMN dismissed INTEGER NOT NULL DEFAULT 0 CHECK (dismissed IN (0, 1));
-- Staff have looked at the warning that its answer may be wrong.
ALTER TABLE test_case_versions ADD COLUMN trusted INTEGER NOT NULL DEFAULT 0 CHECK (trusted IN (0, 1));

ALTER TABLE messages ADD COLUMN corrected INTEGER NOT NULL DEFAULT 0 CHECK (corrected IN (0, 1));

-- What was done, in plain words. It is empty in earlier entries.
ALTER TABLE audit_log ADD COLUMN words TEXT NOT NULL DEFAULT '';

-- Deleting a row looks for those that refer to it, which without these would read whole tables.
CREATE INDEX judgings_by_submission ON judgings (submission_id);
CREATE INDEX fingerprints_by_output ON fingerprints (submission_id, test_case_id);
CREATE INDEX copies_by_owner ON copies (owner_id);
CREATE INDEX submissions_by_attempt ON submissions (attempt_id) WHERE attempt_id IS NOT NULL;
CREATE INDEX inputs_by_attempt ON personal_inputs (attempt_id) WHERE attempt_id IS NOT NULL;
CREATE INDEX messages_by_contestant ON messages (contestant_id) WHERE contestant_id IS NOT NULL;
CREATE INDEX messages_by_question ON messages (question_id) WHERE question_id IS NOT NULL;

-- A contestant is an entry in a contest, with an id of its own and accounts as its members.

CREATE TABLE new_contestants (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  contest_id INTEGER NOT NULL REFERENCES contests,
  -- The account that it was made for, and whose names it goes by.
  founder_id INTEGER NOT NULL REFERENCES users,
  hidden INTEGER NOT NULL CHECK (hidden IN (0, 1)),
  extra_time INTEGER NOT NULL DEFAULT 0 CHECK (extra_time >= 0),
  stored_bytes INTEGER NOT NULL DEFAULT 0,
  UNIQUE (contest_id, id),
  UNIQUE (contest_id, founder_id)
) STRICT;
INSERT INTO new_contestants (contest_id, founder_id, hidden, extra_time, stored_bytes)
  SELECT contest_id, user_id, hidden, extra_time, stored_bytes FROM contestants;
DROP TABLE contestants;
ALTER TABLE new_contestants RENAME TO contestants;
CREATE INDEX contestants_by_extra_time ON contestants (contest_id, extra_time);

CREATE TABLE members (
  user_id INTEGER NOT NULL REFERENCES users,
  contest_id INTEGER NOT NULL,
  contestant_id INTEGER NOT NULL,
  PRIMARY KEY (user_id, contest_id),
  FOREIGN KEY (contest_id, contestant_id) REFERENCES contestants (contest_id, id)
) STRICT, WITHOUT ROWID;
INSERT INTO members SELECT founder_id, contest_id, id FROM contestants;
CREATE INDEX members_by_contestant ON members (contestant_id);

CREATE TABLE new_attempts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  contest_id INTEGER NOT NULL,
  contestant_id INTEGER NOT NULL,
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  started_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL CHECK (expires_at >= started_at),
  -- Set once the time has passed, whatever became of the attempt, so that standings need no clock.
  expired INTEGER NOT NULL DEFAULT 0 CHECK (expired IN (0, 1)),
  given_back INTEGER NOT NULL DEFAULT 0 CHECK (given_back IN (0, 1)),
  FOREIGN KEY (contest_id, contestant_id) REFERENCES contestants (contest_id, id)
) STRICT;
INSERT INTO new_attempts SELECT id, contest_id, contestant_id, problem_id, started_at, expires_at, expired, given_back
  FROM attempts LEFT JOIN members USING (contest_id, user_id);
DROP TABLE attempts;
ALTER TABLE new_attempts RENAME TO attempts;
CREATE INDEX attempts_by_contestant ON attempts (contestant_id, problem_id);
CREATE INDEX attempts_by_contest ON attempts (contest_id);
CREATE INDEX running_attempts ON attempts (expires_at) WHERE NOT expired;

-- Prepared ahead as a pool, and given to a contestant when they first need one.
CREATE TABLE new_personal_inputs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  contest_id INTEGER NOT NULL REFERENCES contests,
  test_case_id INTEGER NOT NULL REFERENCES test_cases ON DELETE CASCADE,
  seed TEXT NOT NULL,
  cross_checked INTEGER NOT NULL CHECK (cross_checked IN (0, 1)),
  state TEXT NOT NULL DEFAULT 'preparing' CHECK (state IN ('preparing', 'spare', 'given', 'failed')),
  message TEXT NOT NULL DEFAULT '',
  input_hash TEXT,
  input_size INTEGER,
  answer_size INTEGER,
  answer_fingerprint TEXT,
  took_ms INTEGER,
  contestant_id INTEGER REFERENCES contestants,
  attempt_id INTEGER REFERENCES attempts ON DELETE CASCADE,
  CHECK ((state = 'given') = (contestant_id IS NOT NULL)),
  CHECK ((state IN ('spare', 'given')) = (input_hash IS NOT NULL))
) STRICT;
INSERT INTO new_personal_inputs SELECT id, contest_id, test_case_id, seed, cross_checked, state, message, input_hash,
    input_size, answer_size, answer_fingerprint, took_ms, contestant_id, attempt_id
  FROM personal_inputs LEFT JOIN members USING (contest_id, user_id);
DROP TABLE personal_inputs;
ALTER TABLE new_personal_inputs RENAME TO personal_inputs;
CREATE INDEX input_pools ON personal_inputs (test_case_id, contest_id, state, contestant_id);
CREATE UNIQUE INDEX one_input_each ON personal_inputs (contestant_id, test_case_id, coalesce(attempt_id, 0))
  WHERE contestant_id IS NOT NULL;
CREATE INDEX inputs_by_answer ON personal_inputs (answer_fingerprint);

CREATE TABLE new_submissions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  contest_id INTEGER NOT NULL,
  contestant_id INTEGER NOT NULL,
  sender_id INTEGER NOT NULL REFERENCES users,
  problem_id INTEGER NOT NULL REFERENCES problems,
  -- The revision whose test set the contestant had.
  revision_id INTEGER NOT NULL,
  submitted_at INTEGER NOT NULL,
  -- It lay within the contestant's window as that was then. Practice must not count when a contest is extended later.
  ranked INTEGER NOT NULL CHECK (ranked IN (0, 1)),
  attempt_id INTEGER REFERENCES attempts,
  source_hash TEXT,
  source_name TEXT,
  CHECK ((source_name IS NULL) = (source_hash IS NULL)),
  FOREIGN KEY (problem_id, revision_id) REFERENCES revisions (problem_id, id),
  FOREIGN KEY (contest_id, contestant_id) REFERENCES contestants (contest_id, id)
) STRICT;
INSERT INTO new_submissions SELECT id, contest_id, contestant_id, user_id, problem_id, revision_id, submitted_at, ranked,
    attempt_id, source_hash, source_name
  FROM submissions LEFT JOIN members USING (contest_id, user_id);
DROP TABLE submissions;
ALTER TABLE new_submissions RENAME TO submissions;
CREATE INDEX submissions_by_contestant ON submissions (contestant_id, problem_id);
CREATE INDEX submissions_by_contest ON submissions (contest_id);
CREATE INDEX submissions_by_problem ON submissions (problem_id);
CREATE TRIGGER submissions_never_change BEFORE UPDATE ON submissions
BEGIN SELECT RAISE(ABORT, 'a submission never changes'); END;

-- An output that is wrong for its sender's input and right for the owner's.
CREATE TABLE new_copies (
  submission_id INTEGER NOT NULL,
  test_case_id INTEGER NOT NULL,
  owner_id INTEGER NOT NULL REFERENCES contestants,
  PRIMARY KEY (submission_id, test_case_id),
  FOREIGN KEY (submission_id, test_case_id) REFERENCES outputs
) STRICT, WITHOUT ROWID;
INSERT INTO new_copies SELECT submission_id, test_case_id, m.contestant_id
  FROM copies JOIN submissions s ON s.id = submission_id LEFT JOIN members m ON (m.user_id, m.contest_id) = (owner_id, s.contest_id);
DROP TABLE copies;
ALTER TABLE new_copies RENAME TO copies;

-- The judge's notices go to a contestant. A reply goes to the account that asked, which need not be entered.
ALTER TABLE messages ADD COLUMN contestant_id INTEGER REFERENCES contestants;
DROP INDEX messages_by_recipient;
CREATE INDEX messages_by_recipient ON messages (contest_id, user_id, contestant_id);

CREATE VIEW named_contestants AS
  SELECT contestants.*, username, name, affiliation FROM contestants JOIN users ON users.id = founder_id;

UPDATE jobs SET owner_id = (SELECT contestant_id FROM judgings j JOIN submissions s ON s.id = submission_id WHERE j.id = subject_id)
  WHERE kind = 'judging' AND owner_id > 0;

ALTER TABLE contests ADD COLUMN personal_inputs INTEGER NOT NULL DEFAULT 0 CHECK (personal_inputs IN (0, 1));
ALTER TABLE contests ADD COLUMN source_required INTEGER NOT NULL DEFAULT 0 CHECK (source_required IN (0, 1));

-- The problems that a contest sets as timed attempts.
CREATE TABLE attempt_rules (
  contest_id INTEGER NOT NULL REFERENCES contests,
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  seconds INTEGER NOT NULL CHECK (seconds > 0),
  most_attempts INTEGER CHECK (most_attempts > 0),
  sample_first INTEGER NOT NULL CHECK (sample_first IN (0, 1)),
  PRIMARY KEY (contest_id, problem_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE attempts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  contest_id INTEGER NOT NULL,
  user_id INTEGER NOT NULL,
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  started_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL CHECK (expires_at >= started_at),
  -- Set once the time has passed, whatever became of the attempt, so that standings need no clock.
  expired INTEGER NOT NULL DEFAULT 0 CHECK (expired IN (0, 1)),
  given_back INTEGER NOT NULL DEFAULT 0 CHECK (given_back IN (0, 1)),
  FOREIGN KEY (contest_id, user_id) REFERENCES contestants
) STRICT;
CREATE INDEX attempts_by_contestant ON attempts (contest_id, user_id, problem_id);
CREATE INDEX attempts_by_contest ON attempts (contest_id);
CREATE INDEX running_attempts ON attempts (expires_at) WHERE NOT expired;

-- Prepared ahead as a pool, and given to a contestant when they first need one.
CREATE TABLE personal_inputs (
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
  user_id INTEGER REFERENCES users,
  attempt_id INTEGER REFERENCES attempts ON DELETE CASCADE,
  CHECK ((state = 'given') = (user_id IS NOT NULL)),
  CHECK ((state IN ('spare', 'given')) = (input_hash IS NOT NULL))
) STRICT;
CREATE INDEX input_pools ON personal_inputs (contest_id, test_case_id, state, user_id);
CREATE UNIQUE INDEX one_input_each ON personal_inputs (contest_id, user_id, test_case_id, coalesce(attempt_id, 0)) WHERE user_id IS NOT NULL;
CREATE INDEX inputs_by_answer ON personal_inputs (answer_fingerprint);

ALTER TABLE submissions ADD COLUMN attempt_id INTEGER REFERENCES attempts;
ALTER TABLE submissions ADD COLUMN source_hash TEXT;
ALTER TABLE submissions ADD COLUMN source_name TEXT CHECK ((source_name IS NULL) = (source_hash IS NULL));

-- Of outputs for personal inputs, to find the same one under another name.
CREATE TABLE fingerprints (
  contest_id INTEGER NOT NULL REFERENCES contests,
  test_case_id INTEGER NOT NULL REFERENCES test_cases,
  fingerprint TEXT NOT NULL,
  submission_id INTEGER NOT NULL REFERENCES submissions,
  accepted INTEGER NOT NULL CHECK (accepted IN (0, 1)),
  evidence_bits REAL NOT NULL,
  PRIMARY KEY (contest_id, test_case_id, fingerprint, accepted, submission_id)
) STRICT, WITHOUT ROWID;

-- An output that is wrong for its sender's input and right for the owner's.
CREATE TABLE copies (
  submission_id INTEGER NOT NULL REFERENCES submissions,
  test_case_id INTEGER NOT NULL REFERENCES test_cases,
  owner_id INTEGER NOT NULL REFERENCES users,
  PRIMARY KEY (submission_id, test_case_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX replaced_judge_errors ON judgings (submission_id) WHERE NOT current AND verdict = 'judge-error';

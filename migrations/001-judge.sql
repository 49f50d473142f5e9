-- Times are milliseconds since 1970 in UTC. Scores are millionths of a point. A *_hash names a blob.

CREATE TABLE site_settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT;

CREATE TABLE users (
  id INTEGER PRIMARY KEY,
  username TEXT NOT NULL UNIQUE COLLATE NOCASE,
  name TEXT NOT NULL CHECK (name <> ''),
  affiliation TEXT NOT NULL DEFAULT '',
  password_digest TEXT NOT NULL,
  role TEXT NOT NULL CHECK (role IN ('admin', 'contestant')),
  disabled INTEGER NOT NULL DEFAULT 0 CHECK (disabled IN (0, 1)),
  has_signed_in INTEGER NOT NULL DEFAULT 0 CHECK (has_signed_in IN (0, 1)),
  created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE tokens (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  digest TEXT NOT NULL UNIQUE,
  user_id INTEGER NOT NULL REFERENCES users,
  kind TEXT NOT NULL CHECK (kind IN ('browser', 'api')),
  label TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  expires_at INTEGER
) STRICT;
CREATE INDEX tokens_by_user ON tokens (user_id, kind);

CREATE TABLE problems (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  slug TEXT NOT NULL UNIQUE,
  title TEXT NOT NULL CHECK (title <> ''),
  example INTEGER NOT NULL CHECK (example IN (0, 1)),
  on_hold INTEGER NOT NULL DEFAULT 0 CHECK (on_hold IN (0, 1)),
  -- An answer or a test case's points were corrected after outputs had been judged by them.
  rejudge_due INTEGER NOT NULL DEFAULT 0 CHECK (rejudge_due IN (0, 1)),
  -- Null only inside the transaction that creates the problem.
  revision_id INTEGER REFERENCES revisions,
  statement_version INTEGER NOT NULL DEFAULT 1,
  statement TEXT NOT NULL CHECK (json_valid(statement)),
  origin TEXT NOT NULL CHECK (json_valid(origin))
) STRICT;

CREATE TABLE revisions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem_id INTEGER NOT NULL REFERENCES problems,
  rules TEXT NOT NULL CHECK (json_valid(rules)),
  change TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX revisions_by_problem ON revisions (problem_id, id);
CREATE TRIGGER revisions_never_change BEFORE UPDATE ON revisions
BEGIN SELECT RAISE(ABORT, 'a revision never changes'); END;

CREATE TABLE test_cases (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem_id INTEGER NOT NULL REFERENCES problems,
  name TEXT NOT NULL COLLATE NOCASE,
  removed INTEGER NOT NULL DEFAULT 0 CHECK (removed IN (0, 1))
) STRICT;
CREATE UNIQUE INDEX test_case_names ON test_cases (problem_id, name) WHERE NOT removed;
CREATE INDEX test_cases_by_problem ON test_cases (problem_id);

-- A version belongs to its problem's revisions from added_in up to, but not including, dropped_in.
-- Until added_in is set it is a draft, and no contestant sees it.
CREATE TABLE test_case_versions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem_id INTEGER NOT NULL REFERENCES problems,
  test_case_id INTEGER NOT NULL REFERENCES test_cases,
  kind TEXT NOT NULL CHECK (kind IN ('sample', 'secret')),
  input_hash TEXT,
  input_size INTEGER,
  supplied_answer_hash TEXT,
  supplied_answer_size INTEGER,
  recipe TEXT CHECK (json_valid(coalesce(recipe, 'null'))),
  settings TEXT NOT NULL CHECK (json_valid(settings)),
  state TEXT NOT NULL CHECK (state IN ('preparing', 'ready', 'failed')),
  message TEXT NOT NULL,
  difference TEXT,
  added_in INTEGER REFERENCES revisions,
  dropped_in INTEGER REFERENCES revisions,
  CHECK (input_hash IS NOT NULL OR (recipe IS NOT NULL AND state <> 'ready')),
  CHECK (added_in IS NULL OR state = 'ready'),
  CHECK (dropped_in IS NULL OR dropped_in > added_in)
) STRICT;
CREATE UNIQUE INDEX one_live_version ON test_case_versions (test_case_id) WHERE added_in IS NOT NULL AND dropped_in IS NULL;
CREATE UNIQUE INDEX one_draft ON test_case_versions (test_case_id) WHERE added_in IS NULL;
CREATE INDEX versions_by_problem ON test_case_versions (problem_id, state);
CREATE UNIQUE INDEX versions_by_test_case ON test_case_versions (test_case_id, id);

-- Everybody needs an accepted output for this version or a later one, whenever they solved the problem.
CREATE TABLE requirements (
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  test_case_id INTEGER NOT NULL REFERENCES test_cases,
  version_id INTEGER NOT NULL REFERENCES test_case_versions,
  made_at INTEGER NOT NULL,
  PRIMARY KEY (problem_id, version_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE answers (
  solver_key TEXT NOT NULL,
  input_hash TEXT NOT NULL,
  answer_hash TEXT NOT NULL,
  answer_size INTEGER NOT NULL,
  PRIMARY KEY (solver_key, input_hash)
) STRICT, WITHOUT ROWID;

CREATE TABLE contests (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  slug TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL CHECK (name <> ''),
  rule TEXT NOT NULL CHECK (rule IN ('icpc', 'points')),
  start_at INTEGER NOT NULL,
  end_at INTEGER CHECK (end_at > start_at),
  freeze_at INTEGER CHECK (freeze_at IS NULL OR (end_at IS NOT NULL AND freeze_at BETWEEN start_at AND end_at)),
  thawed_at INTEGER,
  time_zone TEXT NOT NULL,
  feedback TEXT NOT NULL CHECK (feedback IN ('verdict', 'line', 'diff')),
  entry TEXT NOT NULL CHECK (entry IN ('open', 'code', 'roster')),
  join_code TEXT NOT NULL,
  submissions_per_minute INTEGER NOT NULL CHECK (submissions_per_minute > 0),
  outputs_per_test_case INTEGER NOT NULL CHECK (outputs_per_test_case > 0),
  answers_published INTEGER NOT NULL DEFAULT 0 CHECK (answers_published IN (0, 1)),
  practice_allowed INTEGER NOT NULL DEFAULT 0 CHECK (practice_allowed IN (0, 1)),
  personal_inputs INTEGER NOT NULL DEFAULT 0 CHECK (personal_inputs IN (0, 1)),
  source_required INTEGER NOT NULL DEFAULT 0 CHECK (source_required IN (0, 1))
) STRICT;

CREATE TABLE contest_problems (
  contest_id INTEGER NOT NULL REFERENCES contests,
  problem_id INTEGER NOT NULL REFERENCES problems,
  label TEXT NOT NULL COLLATE NOCASE,
  position INTEGER NOT NULL,
  PRIMARY KEY (contest_id, problem_id),
  UNIQUE (contest_id, label)
) STRICT, WITHOUT ROWID;
CREATE INDEX contests_by_problem ON contest_problems (problem_id);

CREATE TABLE contestants (
  contest_id INTEGER NOT NULL REFERENCES contests,
  user_id INTEGER NOT NULL REFERENCES users,
  hidden INTEGER NOT NULL CHECK (hidden IN (0, 1)),
  extra_time INTEGER NOT NULL DEFAULT 0 CHECK (extra_time >= 0),
  stored_bytes INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (contest_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX contestants_by_user ON contestants (user_id);
CREATE INDEX contestants_by_extra_time ON contestants (contest_id, extra_time);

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
CREATE INDEX input_pools ON personal_inputs (test_case_id, contest_id, state, user_id);
CREATE UNIQUE INDEX one_input_each ON personal_inputs (contest_id, user_id, test_case_id, coalesce(attempt_id, 0)) WHERE user_id IS NOT NULL;
CREATE INDEX inputs_by_answer ON personal_inputs (answer_fingerprint);

CREATE TABLE submissions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  contest_id INTEGER NOT NULL,
  user_id INTEGER NOT NULL,
  problem_id INTEGER NOT NULL REFERENCES problems,
  -- The revision whose test set the contestant had.
  revision_id INTEGER NOT NULL,
  submitted_at INTEGER NOT NULL,
  ranked INTEGER NOT NULL CHECK (ranked IN (0, 1)),
  attempt_id INTEGER REFERENCES attempts,
  source_hash TEXT,
  source_name TEXT,
  CHECK ((source_name IS NULL) = (source_hash IS NULL)),
  FOREIGN KEY (problem_id, revision_id) REFERENCES revisions (problem_id, id),
  FOREIGN KEY (contest_id, user_id) REFERENCES contestants
) STRICT;
CREATE INDEX submissions_by_contestant ON submissions (contest_id, user_id, problem_id);
CREATE INDEX submissions_by_contest ON submissions (contest_id);
CREATE INDEX submissions_by_problem ON submissions (problem_id);
CREATE INDEX submissions_by_user ON submissions (user_id);
CREATE TRIGGER submissions_never_change BEFORE UPDATE ON submissions
BEGIN SELECT RAISE(ABORT, 'a submission never changes'); END;

CREATE TABLE outputs (
  submission_id INTEGER NOT NULL REFERENCES submissions,
  test_case_id INTEGER NOT NULL,
  version_id INTEGER NOT NULL,
  -- The input that it answers, which need not be the same for every contestant.
  input_hash TEXT NOT NULL,
  output_hash TEXT NOT NULL,
  output_size INTEGER NOT NULL,
  file_name TEXT NOT NULL,
  -- The contestant had sent these bytes for this input before, so they cost nothing.
  repeated INTEGER NOT NULL CHECK (repeated IN (0, 1)),
  PRIMARY KEY (submission_id, test_case_id),
  FOREIGN KEY (test_case_id, version_id) REFERENCES test_case_versions (test_case_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX outputs_by_version ON outputs (version_id);
CREATE TRIGGER outputs_never_change BEFORE UPDATE ON outputs
BEGIN SELECT RAISE(ABORT, 'an output never changes'); END;

-- A change to how a problem is judged. Its revision and its judgings count for nothing until it is applied.
CREATE TABLE rejudges (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem_id INTEGER NOT NULL REFERENCES problems,
  revision_id INTEGER NOT NULL REFERENCES revisions,
  state TEXT NOT NULL CHECK (state IN ('preparing', 'failed', 'judging', 'applied', 'cancelled')),
  -- Whether verdicts can change. A new validator or generator only has the inputs checked.
  affects_verdicts INTEGER NOT NULL CHECK (affects_verdicts IN (0, 1)),
  -- The problem's submissions up to this id have a judging in it.
  queued_up_to INTEGER NOT NULL DEFAULT 0,
  -- The last submission when it began. Later ones are judged too, but applying does not wait for them.
  waits_up_to INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_open_rejudge ON rejudges (problem_id) WHERE state IN ('preparing', 'failed', 'judging');

CREATE TABLE rejudge_inputs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  rejudge_id INTEGER NOT NULL REFERENCES rejudges,
  version_id INTEGER NOT NULL REFERENCES test_case_versions,
  input_hash TEXT NOT NULL,
  input_size INTEGER NOT NULL,
  state TEXT NOT NULL DEFAULT 'preparing' CHECK (state IN ('preparing', 'ready', 'failed')),
  message TEXT NOT NULL DEFAULT '',
  difference TEXT
) STRICT;
CREATE INDEX inputs_by_rejudge ON rejudge_inputs (rejudge_id, state);

CREATE TABLE judgings (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  submission_id INTEGER NOT NULL REFERENCES submissions,
  revision_id INTEGER NOT NULL REFERENCES revisions,
  rejudge_id INTEGER REFERENCES rejudges,
  current INTEGER NOT NULL CHECK (current IN (0, 1)),
  -- The worst of its results; null while it is pending.
  verdict TEXT CHECK (verdict IN ('accepted', 'partial', 'presentation-error', 'wrong-answer', 'judge-error')),
  judged_at INTEGER,
  CHECK ((verdict IS NULL) = (judged_at IS NULL))
) STRICT;
CREATE UNIQUE INDEX one_current_judging ON judgings (submission_id) WHERE current;
CREATE UNIQUE INDEX judgings_by_rejudge ON judgings (rejudge_id, submission_id) WHERE rejudge_id IS NOT NULL;
CREATE INDEX pending_by_rejudge ON judgings (rejudge_id, submission_id) WHERE rejudge_id IS NOT NULL AND verdict IS NULL;
CREATE INDEX current_judgings_by_verdict ON judgings (verdict, submission_id) WHERE current;
CREATE INDEX replaced_judge_errors ON judgings (submission_id) WHERE NOT current AND verdict = 'judge-error';
CREATE INDEX judgings_by_revision ON judgings (revision_id);

CREATE TABLE results (
  judging_id INTEGER NOT NULL REFERENCES judgings,
  -- That of an output, whose own reference keeps the test case.
  test_case_id INTEGER NOT NULL,
  verdict TEXT NOT NULL CHECK (verdict IN ('accepted', 'partial', 'presentation-error', 'wrong-answer', 'judge-error')),
  score INTEGER NOT NULL CHECK (score >= 0),
  message TEXT NOT NULL,
  admin_message TEXT NOT NULL,
  difference TEXT,
  PRIMARY KEY (judging_id, test_case_id)
) STRICT;

-- Of outputs for personal inputs, to find the same one under another name.
CREATE TABLE fingerprints (
  contest_id INTEGER NOT NULL REFERENCES contests,
  test_case_id INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,
  submission_id INTEGER NOT NULL,
  accepted INTEGER NOT NULL CHECK (accepted IN (0, 1)),
  evidence_bits REAL NOT NULL,
  PRIMARY KEY (contest_id, test_case_id, fingerprint, accepted, submission_id),
  FOREIGN KEY (submission_id, test_case_id) REFERENCES outputs
) STRICT, WITHOUT ROWID;

-- An output that is wrong for its sender's input and right for the owner's.
CREATE TABLE copies (
  submission_id INTEGER NOT NULL,
  test_case_id INTEGER NOT NULL,
  owner_id INTEGER NOT NULL REFERENCES users,
  PRIMARY KEY (submission_id, test_case_id),
  FOREIGN KEY (submission_id, test_case_id) REFERENCES outputs
) STRICT, WITHOUT ROWID;

CREATE TABLE verifications (
  problem_id INTEGER PRIMARY KEY REFERENCES problems,
  revision_id INTEGER NOT NULL REFERENCES revisions,
  -- Both are null while it runs.
  report TEXT,
  failure TEXT
) STRICT;

CREATE TABLE questions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  contest_id INTEGER NOT NULL REFERENCES contests,
  user_id INTEGER NOT NULL REFERENCES users,
  text TEXT NOT NULL,
  asked_at INTEGER NOT NULL,
  answered INTEGER NOT NULL DEFAULT 0 CHECK (answered IN (0, 1))
) STRICT;
CREATE INDEX questions_by_contestant ON questions (contest_id, user_id, answered);
CREATE INDEX open_questions ON questions (contest_id) WHERE NOT answered;

-- From the admins or the judge itself: to one contestant, or to all where user_id is null.
CREATE TABLE messages (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  contest_id INTEGER NOT NULL REFERENCES contests,
  user_id INTEGER REFERENCES users,
  question_id INTEGER REFERENCES questions,
  text TEXT NOT NULL,
  sent_at INTEGER NOT NULL
) STRICT;
CREATE INDEX messages_by_recipient ON messages (contest_id, user_id);

CREATE TABLE messages_read (
  contest_id INTEGER NOT NULL REFERENCES contests,
  user_id INTEGER NOT NULL REFERENCES users,
  up_to INTEGER NOT NULL,
  PRIMARY KEY (contest_id, user_id)
) STRICT, WITHOUT ROWID;

-- Work that is owed. A row is added in the transaction that causes the work and deleted in the one that
-- records its outcome, so an outcome counts exactly once however often the job runs.
CREATE TABLE jobs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  -- Random, so that a report left in Redis from before a restored backup matches nothing.
  key TEXT NOT NULL UNIQUE,
  lane TEXT NOT NULL,
  kind TEXT NOT NULL,
  subject_id INTEGER NOT NULL,
  -- In lanes where contestants take turns, whose job it is.
  owner_id INTEGER,
  failures INTEGER NOT NULL DEFAULT 0,
  -- How often it vanished without a report, as when its worker dies.
  losses INTEGER NOT NULL DEFAULT 0,
  created_at INTEGER NOT NULL,
  UNIQUE (kind, subject_id)
) STRICT;
CREATE INDEX jobs_by_lane ON jobs (lane);
CREATE INDEX jobs_by_owner ON jobs (lane, owner_id) WHERE owner_id IS NOT NULL;

CREATE TABLE audit_log (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  user_id INTEGER NOT NULL REFERENCES users,
  action TEXT NOT NULL,
  details TEXT NOT NULL
) STRICT;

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
CREATE INDEX revisions_by_problem ON revisions (problem_id);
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
CREATE INDEX versions_by_test_case ON test_case_versions (test_case_id);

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
  practice_allowed INTEGER NOT NULL DEFAULT 0 CHECK (practice_allowed IN (0, 1))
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

CREATE TABLE submissions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  contest_id INTEGER NOT NULL,
  user_id INTEGER NOT NULL,
  problem_id INTEGER NOT NULL REFERENCES problems,
  -- The revision whose test set the contestant had.
  revision_id INTEGER NOT NULL REFERENCES revisions,
  submitted_at INTEGER NOT NULL,
  ranked INTEGER NOT NULL CHECK (ranked IN (0, 1)),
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
  test_case_id INTEGER NOT NULL REFERENCES test_cases,
  version_id INTEGER NOT NULL REFERENCES test_case_versions,
  -- The input that it answers, which need not be the same for every contestant.
  input_hash TEXT NOT NULL,
  output_hash TEXT NOT NULL,
  output_size INTEGER NOT NULL,
  file_name TEXT NOT NULL,
  -- The contestant had sent these bytes for this input before, so they cost nothing.
  repeated INTEGER NOT NULL CHECK (repeated IN (0, 1)),
  PRIMARY KEY (submission_id, test_case_id)
) STRICT, WITHOUT ROWID;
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

CREATE TABLE results (
  judging_id INTEGER NOT NULL REFERENCES judgings,
  test_case_id INTEGER NOT NULL REFERENCES test_cases,
  verdict TEXT NOT NULL CHECK (verdict IN ('accepted', 'partial', 'presentation-error', 'wrong-answer', 'judge-error')),
  score INTEGER NOT NULL CHECK (score >= 0),
  message TEXT NOT NULL,
  admin_message TEXT NOT NULL,
  difference TEXT,
  PRIMARY KEY (judging_id, test_case_id)
) STRICT;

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
  failures INTEGER NOT NULL DEFAULT 0,
  created_at INTEGER NOT NULL,
  UNIQUE (kind, subject_id)
) STRICT;
CREATE INDEX jobs_by_lane ON jobs (lane);

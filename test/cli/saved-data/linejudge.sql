BEGIN TRANSACTION;
CREATE TABLE answers (
  solver_key TEXT NOT NULL,
  input_hash TEXT NOT NULL,
  answer_hash TEXT NOT NULL,
  answer_size INTEGER NOT NULL,
  PRIMARY KEY (solver_key, input_hash)
) STRICT, WITHOUT ROWID;
INSERT INTO "answers" VALUES('960f27d07579e1449f11bbace0f6a1654d1285c94f60d54c52006675f7cd6f3e','1a99f48dcda7a59dada25219762c5ef5b6d7092ec0e9cb2db3e147a704cc6667','cd7472e7ad184f6730a4427c0a4466344e665c14fd3c98853318cf4856ad454c',11);
INSERT INTO "answers" VALUES('960f27d07579e1449f11bbace0f6a1654d1285c94f60d54c52006675f7cd6f3e','3cfcb4597a595364dfbbf458604fd69a71344ceff8f9610f05520279eae18412','eee7febedf4bbc2bf35d674606a1cb2247557f0d3ecee029af2078e3436c108c',10);
INSERT INTO "answers" VALUES('960f27d07579e1449f11bbace0f6a1654d1285c94f60d54c52006675f7cd6f3e','3f5d547edea07dac796c49c34f7994b4117d097fdcfb08792badba71304c2cb6','5fab0b3b86c1f957424837fb63aac520ed540ef2b154f2aaa9b7fcc2ef13fe8d',10);
INSERT INTO "answers" VALUES('960f27d07579e1449f11bbace0f6a1654d1285c94f60d54c52006675f7cd6f3e','7de1555df0c2700329e815b93b32c571c3ea54dc967b89e81ab73b9972b72d1d','aa67a169b0bba217aa0aa88a65346920c84c42447c36ba5f7ea65f422c1fe5d8',2);
INSERT INTO "answers" VALUES('960f27d07579e1449f11bbace0f6a1654d1285c94f60d54c52006675f7cd6f3e','8981f825ff1bd1b835ec01fe972aa50b0a1cd129c26602dcd3093b66910c6a54','a5005a65a18f9da5071dfd0c053801d06c22368f4ef0cd8c8b261bbc159b8ae8',10);
INSERT INTO "answers" VALUES('960f27d07579e1449f11bbace0f6a1654d1285c94f60d54c52006675f7cd6f3e','9e677c5ec4677d514b67ef8fe4218614e2cb117a869553c35adadd1bbe38c94f','3da8df78423642788233d154e3d6da19029e7894d218e0424b74ab3936e10a8f',11);
INSERT INTO "answers" VALUES('960f27d07579e1449f11bbace0f6a1654d1285c94f60d54c52006675f7cd6f3e','ae976885cca65dc581bea7cb291fd8d25077655280e2b5b5ead4a0e14060e21a','fb82d2a8a0fe4bf75f3cafab69b1ae45c7379d58b41ca548dea53de205f3bac8',10);
INSERT INTO "answers" VALUES('960f27d07579e1449f11bbace0f6a1654d1285c94f60d54c52006675f7cd6f3e','d26a289539a5044832ce426f56edabdd592d970f56c719a7824cd214ffc4a6da','9166ec362ddb8d8412e7a39e93e13003ff0e9718bf2c75bed3eea80c48303d0a',10);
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
CREATE TABLE audit_log (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  user_id INTEGER NOT NULL REFERENCES users,
  action TEXT NOT NULL,
  details TEXT NOT NULL
) STRICT;
INSERT INTO "audit_log" VALUES(1,1798184475304,1,'PATCH /api/v1/contests/practice','problems=[]');
INSERT INTO "audit_log" VALUES(2,1798184475311,1,'POST /admin/problems/sahara/delete','');
INSERT INTO "audit_log" VALUES(3,1798184475323,1,'POST /admin/problems/triominos/delete','');
INSERT INTO "audit_log" VALUES(4,1798184475417,1,'POST /admin/new-problem','slug="twice" title="twice" statement="Double it."');
INSERT INTO "audit_log" VALUES(5,1798184475474,1,'POST /api/v1/problems/twice/tests','name="sample" input="4" kind="sample"');
INSERT INTO "audit_log" VALUES(6,1798184475605,1,'POST /admin/problems/twice/generate','prefix="n" count="1"');
INSERT INTO "audit_log" VALUES(7,1798184476104,1,'POST /api/v1/users','username="bo" name="bo"');
INSERT INTO "audit_log" VALUES(8,1798184476151,1,'POST /api/v1/contests','slug="cup" name="Cup" rule="icpc" start="2026-12-25T07:41:16.137Z" end=null problems=["twice"] personalInputs=true contestants=["bo"]');
INSERT INTO "audit_log" VALUES(9,1798184477230,1,'POST /api/v1/contests/cup/messages','text="Good luck"');
CREATE TABLE contest_problems (
  contest_id INTEGER NOT NULL REFERENCES contests,
  problem_id INTEGER NOT NULL REFERENCES problems,
  label TEXT NOT NULL COLLATE NOCASE,
  position INTEGER NOT NULL,
  PRIMARY KEY (contest_id, problem_id),
  UNIQUE (contest_id, label)
) STRICT, WITHOUT ROWID;
INSERT INTO "contest_problems" VALUES(2,3,'A',0);
CREATE TABLE contestants (
  contest_id INTEGER NOT NULL REFERENCES contests,
  user_id INTEGER NOT NULL REFERENCES users,
  hidden INTEGER NOT NULL CHECK (hidden IN (0, 1)),
  extra_time INTEGER NOT NULL DEFAULT 0 CHECK (extra_time >= 0),
  stored_bytes INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (contest_id, user_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "contestants" VALUES(2,2,0,0,11);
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
INSERT INTO "contests" VALUES(1,'practice','Practice','icpc',1798184468898,NULL,NULL,NULL,'UTC','line','open','ruc2-7x2u',30,50,0,0,0,0);
INSERT INTO "contests" VALUES(2,'cup','Cup','icpc',1798184476137,NULL,NULL,NULL,'UTC','verdict','roster','4edj-fn9j',30,50,0,0,1,0);
CREATE TABLE copies (
  submission_id INTEGER NOT NULL,
  test_case_id INTEGER NOT NULL,
  owner_id INTEGER NOT NULL REFERENCES users,
  PRIMARY KEY (submission_id, test_case_id),
  FOREIGN KEY (submission_id, test_case_id) REFERENCES outputs
) STRICT, WITHOUT ROWID;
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
INSERT INTO "fingerprints" VALUES(2,10,'6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b',1,0,3.3219280948873621817e+00);
INSERT INTO "fingerprints" VALUES(2,10,'e1c57acb47ad17b61fe4956bb90e416c71f1a7971aba7b71c23f638ea1586f78',2,1,3.3219280948873624482e+01);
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
INSERT INTO "judgings" VALUES(1,1,7,NULL,1,'wrong-answer',1798184477101);
INSERT INTO "judgings" VALUES(2,2,7,NULL,1,'accepted',1798184477185);
CREATE TABLE messages (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  contest_id INTEGER NOT NULL REFERENCES contests,
  user_id INTEGER REFERENCES users,
  question_id INTEGER REFERENCES questions,
  text TEXT NOT NULL,
  sent_at INTEGER NOT NULL
) STRICT;
INSERT INTO "messages" VALUES(1,2,NULL,NULL,'Good luck',1798184477210);
CREATE TABLE messages_read (
  contest_id INTEGER NOT NULL REFERENCES contests,
  user_id INTEGER NOT NULL REFERENCES users,
  up_to INTEGER NOT NULL,
  PRIMARY KEY (contest_id, user_id)
) STRICT, WITHOUT ROWID;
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
INSERT INTO "outputs" VALUES(1,10,10,'9e677c5ec4677d514b67ef8fe4218614e2cb117a869553c35adadd1bbe38c94f','6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b',1,'output.txt',0);
INSERT INTO "outputs" VALUES(2,10,10,'9e677c5ec4677d514b67ef8fe4218614e2cb117a869553c35adadd1bbe38c94f','e1c57acb47ad17b61fe4956bb90e416c71f1a7971aba7b71c23f638ea1586f78',10,'output.txt',0);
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
INSERT INTO "personal_inputs" VALUES(1,2,10,'5920202467818863707',1,'given','','9e677c5ec4677d514b67ef8fe4218614e2cb117a869553c35adadd1bbe38c94f',10,11,'e1c57acb47ad17b61fe4956bb90e416c71f1a7971aba7b71c23f638ea1586f78',414,2,NULL);
INSERT INTO "personal_inputs" VALUES(2,2,10,'5284455638707552346',0,'spare','','3cfcb4597a595364dfbbf458604fd69a71344ceff8f9610f05520279eae18412',10,10,'41f4a2aa2a46adb1de30d0774a6a5fa8e11bb91cace89023e6cea6cc6f9fddb7',401,NULL,NULL);
INSERT INTO "personal_inputs" VALUES(3,2,10,'1132060949854075869',0,'spare','','8981f825ff1bd1b835ec01fe972aa50b0a1cd129c26602dcd3093b66910c6a54',10,10,'9553a352438d505c6eda4003c5f20708079e8e176a26794df499f59819596cad',418,NULL,NULL);
INSERT INTO "personal_inputs" VALUES(4,2,10,'1718810066536503469',0,'spare','','3f5d547edea07dac796c49c34f7994b4117d097fdcfb08792badba71304c2cb6',10,10,'8825b47e036d5586f652a1e6a978dd0bf8b4ba1af347df3b21da2f8358155309',525,NULL,NULL);
INSERT INTO "personal_inputs" VALUES(5,2,10,'5860031305762207869',0,'spare','','d26a289539a5044832ce426f56edabdd592d970f56c719a7824cd214ffc4a6da',10,10,'237e23461b622e66a4602f4ec882c45612377da6749b94576aa8fdc34d303a6a',375,NULL,NULL);
INSERT INTO "personal_inputs" VALUES(6,2,10,'682632553635454702',0,'spare','','ae976885cca65dc581bea7cb291fd8d25077655280e2b5b5ead4a0e14060e21a',10,10,'a831e2b5a1c3833df12f4bbd145fa4b730a4987f98c0b87123ff5502652dfce8',366,NULL,NULL);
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
INSERT INTO "problems" VALUES(3,'twice','twice',0,0,0,7,1,'{"format":"markdown","text":"Double it.","files":{},"attachments":{}}','{"metadata":{},"notes":[]}');
CREATE TABLE questions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  contest_id INTEGER NOT NULL REFERENCES contests,
  user_id INTEGER NOT NULL REFERENCES users,
  text TEXT NOT NULL,
  asked_at INTEGER NOT NULL,
  answered INTEGER NOT NULL DEFAULT 0 CHECK (answered IN (0, 1))
) STRICT;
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
CREATE TABLE requirements (
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  test_case_id INTEGER NOT NULL REFERENCES test_cases,
  version_id INTEGER NOT NULL REFERENCES test_case_versions,
  made_at INTEGER NOT NULL,
  PRIMARY KEY (problem_id, version_id)
) STRICT, WITHOUT ROWID;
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
INSERT INTO "results" VALUES(1,10,'wrong-answer',0,'','','{"line":1,"column":2,"outputLine":"1","summary":"The first difference is at line 1, column 2. 1 of 1 line differs.","rows":[{"same":false,"output":{"number":1,"text":"1"},"answer":{"number":1,"text":"1437727414"}}]}');
INSERT INTO "results" VALUES(2,10,'accepted',1000000,'','',NULL);
CREATE TABLE revisions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem_id INTEGER NOT NULL REFERENCES problems,
  rules TEXT NOT NULL CHECK (json_valid(rules)),
  change TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
INSERT INTO "revisions" VALUES(5,3,'{"comparison":{"mode":"lines","ignoreCase":false,"ignoreSpacing":false,"ignoreBlankLines":false,"absoluteTolerance":null,"relativeTolerance":null,"masks":[]},"solver":{"path":"submissions/accepted/s.js","language":"javascript","files":{"submissions/accepted/s.js":"a7b7674b26a49e33bbfa22e272ac263cdd58a9aa379d92385286bca34e1da24c"}},"solverOverrules":false,"validators":[],"checkers":[],"generator":{"path":"generators/g.js","language":"javascript","files":{"generators/g.js":"c13ec0851abc0c618ffd50700bc61f63d374ccfc4045a4f109baa273cd3c6819"}},"trialSolvers":[],"groups":[]}','Created',1798184475405);
INSERT INTO "revisions" VALUES(6,3,'{"comparison":{"mode":"lines","ignoreCase":false,"ignoreSpacing":false,"ignoreBlankLines":false,"absoluteTolerance":null,"relativeTolerance":null,"masks":[]},"solver":{"path":"submissions/accepted/s.js","language":"javascript","files":{"submissions/accepted/s.js":"a7b7674b26a49e33bbfa22e272ac263cdd58a9aa379d92385286bca34e1da24c"}},"solverOverrules":false,"validators":[],"checkers":[],"generator":{"path":"generators/g.js","language":"javascript","files":{"generators/g.js":"c13ec0851abc0c618ffd50700bc61f63d374ccfc4045a4f109baa273cd3c6819"}},"trialSolvers":[],"groups":[]}','Added or edited sample',1798184475588);
INSERT INTO "revisions" VALUES(7,3,'{"comparison":{"mode":"lines","ignoreCase":false,"ignoreSpacing":false,"ignoreBlankLines":false,"absoluteTolerance":null,"relativeTolerance":null,"masks":[]},"solver":{"path":"submissions/accepted/s.js","language":"javascript","files":{"submissions/accepted/s.js":"a7b7674b26a49e33bbfa22e272ac263cdd58a9aa379d92385286bca34e1da24c"}},"solverOverrules":false,"validators":[],"checkers":[],"generator":{"path":"generators/g.js","language":"javascript","files":{"generators/g.js":"c13ec0851abc0c618ffd50700bc61f63d374ccfc4045a4f109baa273cd3c6819"}},"trialSolvers":[],"groups":[]}','Added or edited n',1798184476070);
CREATE TABLE site_settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT;
INSERT INTO "site_settings" VALUES('installation','1a16fa11-a68e-49a8-97c2-e1d1c1c2738f');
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
INSERT INTO "submissions" VALUES(1,2,2,3,7,1798184477000,1,NULL,NULL,NULL);
INSERT INTO "submissions" VALUES(2,2,2,3,7,1798184477129,1,NULL,NULL,NULL);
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
INSERT INTO "test_case_versions" VALUES(9,3,9,'sample','7de1555df0c2700329e815b93b32c571c3ea54dc967b89e81ab73b9972b72d1d',2,NULL,NULL,NULL,'{"group":"","maxScore":1000000,"comparison":null,"checkerArguments":[],"validatorArguments":[]}','ready','',NULL,6,NULL);
INSERT INTO "test_case_versions" VALUES(10,3,10,'secret','1a99f48dcda7a59dada25219762c5ef5b6d7092ec0e9cb2db3e147a704cc6667',10,NULL,NULL,'{"seed":"2125299976","arguments":[],"personalArguments":null}','{"group":"","maxScore":1000000,"comparison":null,"checkerArguments":[],"validatorArguments":[]}','ready','',NULL,7,NULL);
CREATE TABLE test_cases (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem_id INTEGER NOT NULL REFERENCES problems,
  name TEXT NOT NULL COLLATE NOCASE,
  removed INTEGER NOT NULL DEFAULT 0 CHECK (removed IN (0, 1))
) STRICT;
INSERT INTO "test_cases" VALUES(9,3,'sample',0);
INSERT INTO "test_cases" VALUES(10,3,'n',0);
CREATE TABLE tokens (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  digest TEXT NOT NULL UNIQUE,
  user_id INTEGER NOT NULL REFERENCES users,
  kind TEXT NOT NULL CHECK (kind IN ('browser', 'api')),
  label TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  expires_at INTEGER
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
INSERT INTO "users" VALUES(1,'admin','Organiser','','$argon2id$v=19$m=19456,t=2,p=1$cU07Qzh9nb6W6EfUr+x25w$wHWSskYRTazcDW13icvBFiVq16eoRzbqhjRvEn9fzCw','admin',0,1,1798184468896);
INSERT INTO "users" VALUES(2,'bo','bo','','$argon2id$v=19$m=19456,t=2,p=1$qBoaDXRL8CqKH+x6tPtxcw$p8YY6QvefU4TqHZrmWRPn7ClyI74JAhQBf+2DNn6jY8','contestant',0,1,1798184476102);
CREATE TABLE verifications (
  problem_id INTEGER PRIMARY KEY REFERENCES problems,
  revision_id INTEGER NOT NULL REFERENCES revisions,
  -- Both are null while it runs.
  report TEXT,
  failure TEXT
) STRICT;
CREATE INDEX tokens_by_user ON tokens (user_id, kind);
CREATE UNIQUE INDEX revisions_by_problem ON revisions (problem_id, id);
CREATE TRIGGER revisions_never_change BEFORE UPDATE ON revisions
BEGIN SELECT RAISE(ABORT, 'a revision never changes'); END;
CREATE UNIQUE INDEX test_case_names ON test_cases (problem_id, name) WHERE NOT removed;
CREATE INDEX test_cases_by_problem ON test_cases (problem_id);
CREATE UNIQUE INDEX one_live_version ON test_case_versions (test_case_id) WHERE added_in IS NOT NULL AND dropped_in IS NULL;
CREATE UNIQUE INDEX one_draft ON test_case_versions (test_case_id) WHERE added_in IS NULL;
CREATE INDEX versions_by_problem ON test_case_versions (problem_id, state);
CREATE UNIQUE INDEX versions_by_test_case ON test_case_versions (test_case_id, id);
CREATE INDEX contests_by_problem ON contest_problems (problem_id);
CREATE INDEX contestants_by_user ON contestants (user_id);
CREATE INDEX contestants_by_extra_time ON contestants (contest_id, extra_time);
CREATE INDEX attempts_by_contestant ON attempts (contest_id, user_id, problem_id);
CREATE INDEX attempts_by_contest ON attempts (contest_id);
CREATE INDEX running_attempts ON attempts (expires_at) WHERE NOT expired;
CREATE INDEX input_pools ON personal_inputs (test_case_id, contest_id, state, user_id);
CREATE UNIQUE INDEX one_input_each ON personal_inputs (contest_id, user_id, test_case_id, coalesce(attempt_id, 0)) WHERE user_id IS NOT NULL;
CREATE INDEX inputs_by_answer ON personal_inputs (answer_fingerprint);
CREATE INDEX submissions_by_contestant ON submissions (contest_id, user_id, problem_id);
CREATE INDEX submissions_by_contest ON submissions (contest_id);
CREATE INDEX submissions_by_problem ON submissions (problem_id);
CREATE INDEX submissions_by_user ON submissions (user_id);
CREATE TRIGGER submissions_never_change BEFORE UPDATE ON submissions
BEGIN SELECT RAISE(ABORT, 'a submission never changes'); END;
CREATE INDEX outputs_by_version ON outputs (version_id);
CREATE TRIGGER outputs_never_change BEFORE UPDATE ON outputs
BEGIN SELECT RAISE(ABORT, 'an output never changes'); END;
CREATE UNIQUE INDEX one_open_rejudge ON rejudges (problem_id) WHERE state IN ('preparing', 'failed', 'judging');
CREATE INDEX inputs_by_rejudge ON rejudge_inputs (rejudge_id, state);
CREATE UNIQUE INDEX one_current_judging ON judgings (submission_id) WHERE current;
CREATE UNIQUE INDEX judgings_by_rejudge ON judgings (rejudge_id, submission_id) WHERE rejudge_id IS NOT NULL;
CREATE INDEX pending_by_rejudge ON judgings (rejudge_id, submission_id) WHERE rejudge_id IS NOT NULL AND verdict IS NULL;
CREATE INDEX current_judgings_by_verdict ON judgings (verdict, submission_id) WHERE current;
CREATE INDEX replaced_judge_errors ON judgings (submission_id) WHERE NOT current AND verdict = 'judge-error';
CREATE INDEX judgings_by_revision ON judgings (revision_id);
CREATE INDEX questions_by_contestant ON questions (contest_id, user_id, answered);
CREATE INDEX open_questions ON questions (contest_id) WHERE NOT answered;
CREATE INDEX messages_by_recipient ON messages (contest_id, user_id);
CREATE INDEX jobs_by_lane ON jobs (lane);
CREATE INDEX jobs_by_owner ON jobs (lane, owner_id) WHERE owner_id IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('problems',3);
INSERT INTO "sqlite_sequence" VALUES('revisions',7);
INSERT INTO "sqlite_sequence" VALUES('test_cases',10);
INSERT INTO "sqlite_sequence" VALUES('test_case_versions',10);
INSERT INTO "sqlite_sequence" VALUES('jobs',18);
INSERT INTO "sqlite_sequence" VALUES('contests',2);
INSERT INTO "sqlite_sequence" VALUES('tokens',4);
INSERT INTO "sqlite_sequence" VALUES('audit_log',9);
INSERT INTO "sqlite_sequence" VALUES('personal_inputs',6);
INSERT INTO "sqlite_sequence" VALUES('submissions',2);
INSERT INTO "sqlite_sequence" VALUES('judgings',2);
INSERT INTO "sqlite_sequence" VALUES('messages',1);
COMMIT;
PRAGMA user_version = 1;

-- A contest names what it plays of each problem: the revision that judges, and the one whose secret test cases it sets.
CREATE TABLE new_contest_problems (
  contest_id INTEGER NOT NULL REFERENCES contests,
  problem_id INTEGER NOT NULL REFERENCES problems,
  label TEXT NOT NULL COLLATE NOCASE,
  position INTEGER NOT NULL,
  revision_id INTEGER NOT NULL REFERENCES revisions,
  test_set_id INTEGER NOT NULL REFERENCES revisions CHECK (test_set_id <= revision_id),
  PRIMARY KEY (contest_id, problem_id),
  UNIQUE (contest_id, label)
) STRICT, WITHOUT ROWID;
INSERT INTO new_contest_problems SELECT contest_id, problem_id, label, position, revision_id,
    min(revision_id, coalesce((SELECT max(id) FROM revisions r WHERE r.problem_id = problems.id AND created_at <
      end_at + (SELECT coalesce(max(extra_time), 0) FROM contestants WHERE contest_id = contests.id)), revision_id))
  FROM contest_problems JOIN problems ON problems.id = problem_id JOIN contests ON contests.id = contest_id;
-- A problem that had no secret test case by the end joined the contest after it.
UPDATE new_contest_problems AS cp SET test_set_id = revision_id WHERE NOT EXISTS (SELECT 1 FROM test_case_versions
  WHERE problem_id = cp.problem_id AND kind = 'secret' AND added_in <= test_set_id AND coalesce(dropped_in > test_set_id, 1));
DROP TABLE contest_problems;
ALTER TABLE new_contest_problems RENAME TO contest_problems;
CREATE INDEX contests_by_problem ON contest_problems (problem_id);

-- What it played of a problem that has been taken out, should that come back.
CREATE TABLE former_pins (
  contest_id INTEGER NOT NULL REFERENCES contests,
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  revision_id INTEGER NOT NULL REFERENCES revisions,
  test_set_id INTEGER NOT NULL REFERENCES revisions,
  PRIMARY KEY (contest_id, problem_id)
) STRICT, WITHOUT ROWID;
INSERT INTO former_pins SELECT contest_id, problem_id, p.revision_id, max(s.revision_id)
  FROM submissions s JOIN problems p ON p.id = problem_id GROUP BY 1, 2;

-- A requirement that is lifted still holds in the contests that ended under it.
CREATE TABLE new_requirements (
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  test_case_id INTEGER NOT NULL REFERENCES test_cases,
  version_id INTEGER NOT NULL REFERENCES test_case_versions,
  made_at INTEGER NOT NULL,
  lifted_at INTEGER
) STRICT;
INSERT INTO new_requirements SELECT *, NULL FROM requirements;
DROP TABLE requirements;
ALTER TABLE new_requirements RENAME TO requirements;
CREATE INDEX requirements_by_problem ON requirements (problem_id, version_id);
CREATE UNIQUE INDEX one_requirement ON requirements (version_id) WHERE lifted_at IS NULL;

-- Edits to a problem that count for nothing yet. Once they are prepared, they get a revision and a rejudge.
CREATE TABLE drafts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem_id INTEGER NOT NULL UNIQUE REFERENCES problems,
  mode TEXT NOT NULL CHECK (mode IN ('direct', 'single', 'kept')),
  -- Null while they are the problem's own.
  rules TEXT CHECK (json_valid(coalesce(rules, 'null'))),
  judges_again INTEGER NOT NULL DEFAULT 0 CHECK (judges_again IN (0, 1))
) STRICT;

-- The inputs that have been handed out, checked and solved under a draft's rules.
CREATE TABLE draft_checks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  draft_id INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
  version_id INTEGER NOT NULL REFERENCES test_case_versions,
  state TEXT NOT NULL DEFAULT 'preparing' CHECK (state IN ('preparing', 'ready', 'failed')),
  message TEXT NOT NULL DEFAULT '',
  difference TEXT
) STRICT;
CREATE INDEX checks_by_draft ON draft_checks (draft_id, state);

-- A version that is in no revision and no draft has failed, and is kept to say why.
ALTER TABLE test_case_versions ADD COLUMN in_draft INTEGER NOT NULL DEFAULT 0 CHECK (in_draft IN (0, 1));
DROP INDEX one_draft;
CREATE UNIQUE INDEX one_unpublished ON test_case_versions (test_case_id, in_draft) WHERE added_in IS NULL;
UPDATE test_case_versions SET in_draft = 1 WHERE added_in IS NULL AND state <> 'failed';

-- Its versions say whether a test case is removed. A draft may be about to remove it.
DROP INDEX test_case_names;
ALTER TABLE test_cases DROP COLUMN removed;
ALTER TABLE test_cases ADD COLUMN leaving INTEGER NOT NULL DEFAULT 0 CHECK (leaving IN (0, 1));

-- An open rejudge becomes a draft with its id, and begins again. So does one that was due.
INSERT INTO sqlite_sequence SELECT 'drafts', coalesce(max(id), 0) FROM rejudges;
INSERT INTO drafts (id, problem_id, mode, rules, judges_again)
  SELECT r.id, r.problem_id, iif(affects_verdicts, 'kept', 'direct'), rules, affects_verdicts
  FROM rejudges r JOIN revisions ON revisions.id = revision_id WHERE state IN ('preparing', 'failed', 'judging');
INSERT INTO draft_checks (draft_id, version_id)
  SELECT d.id, v.id FROM drafts d JOIN test_case_versions v USING (problem_id) WHERE added_in IS NOT NULL;
INSERT OR IGNORE INTO drafts (problem_id, mode, judges_again) SELECT id, 'kept', 1 FROM problems WHERE rejudge_due;
INSERT OR IGNORE INTO drafts (problem_id, mode) SELECT DISTINCT problem_id, 'direct' FROM test_case_versions WHERE in_draft;
DELETE FROM jobs WHERE kind = 'rejudge-input'
  OR (kind = 'judging' AND subject_id IN (SELECT id FROM judgings WHERE rejudge_id IS NOT NULL AND NOT current));
UPDATE rejudges SET state = 'cancelled' WHERE state <> 'applied';
DROP TABLE rejudge_inputs;
-- Its setter left a contest unticked.
ALTER TABLE rejudges ADD COLUMN declined INTEGER NOT NULL DEFAULT 0 CHECK (declined IN (0, 1));
ALTER TABLE problems DROP COLUMN rejudge_due;

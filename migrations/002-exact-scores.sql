-- A share of points, such as a third of 100, is no longer rounded to a whole millionth.
CREATE TABLE exact_results (
  judging_id INTEGER NOT NULL REFERENCES judgings,
  -- That of an output, whose own reference keeps the test case.
  test_case_id INTEGER NOT NULL,
  verdict TEXT NOT NULL CHECK (verdict IN ('accepted', 'partial', 'presentation-error', 'wrong-answer', 'judge-error')),
  score REAL NOT NULL CHECK (score >= 0),
  message TEXT NOT NULL,
  admin_message TEXT NOT NULL,
  difference TEXT,
  -- The same for outputs to one input that differ only in how they were saved. Null where a repeat would cost nothing.
  text_digest TEXT,
  PRIMARY KEY (judging_id, test_case_id)
) STRICT;
INSERT INTO exact_results SELECT *, NULL FROM results;
DROP TABLE results;
ALTER TABLE exact_results RENAME TO results;

-- The quick try that a problem's programs get whenever they change. Revisions that would be tried alike share one.
CREATE TABLE checkups (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem_id INTEGER NOT NULL REFERENCES problems,
  revision_id INTEGER NOT NULL REFERENCES revisions,
  signature TEXT NOT NULL,
  -- A list of sentences; null while it runs.
  faults TEXT CHECK (json_valid(coalesce(faults, 'null'))),
  UNIQUE (problem_id, signature)
) STRICT;

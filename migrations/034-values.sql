-- Values may be negative, and changing a constraint means making its table anew.
CREATE TABLE new_results (
  judging_id INTEGER NOT NULL REFERENCES judgings,
  -- That of an output, whose own reference keeps the test case.
  test_case_id INTEGER NOT NULL,
  verdict TEXT NOT NULL CHECK (verdict IN ('accepted', 'partial', 'presentation-error', 'wrong-answer', 'judge-error')),
  score REAL NOT NULL CHECK (score >= 0),
  phrases TEXT NOT NULL,
  admin_message TEXT NOT NULL,
  difference TEXT,
  -- The same for outputs to one input that differ only in how they were saved. Null where a repeat would cost nothing.
  text_digest TEXT,
  -- The number that a checker or a measure gave a valid output. Where it is null, the value is the score in points.
  value REAL,
  picture_hash TEXT,
  picture_name TEXT,
  final_value REAL,
  final_score REAL,
  PRIMARY KEY (judging_id, test_case_id)
) STRICT;
INSERT INTO new_results SELECT judging_id, test_case_id, verdict, score, phrases, admin_message, difference, text_digest,
  value, picture_hash, picture_name, final_value, final_score FROM results;
DROP TABLE results;
ALTER TABLE new_results RENAME TO results;

-- The overview counts the outputs on which a checker that prints a score has crashed, or that have the worst final value.
CREATE INDEX results_of_crashes ON results (judging_id)
  WHERE phrases GLOB '?{"code":"checker-crashed"*' OR abs(final_value) = 1e18;

-- The protocol that a checker followed in a trial run, where that is not the one that it is set to.
ALTER TABLE checkups ADD COLUMN suggested_protocol TEXT;

-- What a contestant wrote to tell one submission from another.
ALTER TABLE submissions ADD COLUMN note TEXT NOT NULL DEFAULT '';
DROP TRIGGER submissions_never_change;
CREATE TRIGGER submissions_never_change BEFORE UPDATE OF id, contest_id, contestant_id, sender_id, problem_id, revision_id,
  submitted_at, ranked, attempt_id, source_hash, source_name, erased, source_for ON submissions WHEN NOT new.erased
BEGIN SELECT RAISE(ABORT, 'a submission never changes, but for its note'); END;

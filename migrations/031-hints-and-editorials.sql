ALTER TABLE contests ADD COLUMN hints INTEGER NOT NULL DEFAULT 0 CHECK (hints IN (0, 1));
ALTER TABLE contests ADD COLUMN editorials TEXT NOT NULL DEFAULT 'with-answers'
  CHECK (editorials IN ('with-answers', 'once-solved'));

-- The title in each language, or nothing where all languages share one.
ALTER TABLE problems ADD COLUMN titles TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(titles));

-- Hints are opened in order, so a contestant's numbers for one problem run from 1 without a gap.
CREATE TABLE opened_hints (
  contest_id INTEGER NOT NULL REFERENCES contests,
  contestant_id INTEGER NOT NULL REFERENCES contestants,
  problem_id INTEGER NOT NULL REFERENCES problems,
  number INTEGER NOT NULL CHECK (number >= 1),
  opened_at INTEGER NOT NULL,
  PRIMARY KEY (contestant_id, problem_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX opened_hints_by_contest ON opened_hints (contest_id);
CREATE INDEX opened_hints_by_problem ON opened_hints (problem_id);

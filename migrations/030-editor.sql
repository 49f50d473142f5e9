ALTER TABLE contests ADD COLUMN editor INTEGER NOT NULL DEFAULT 0 CHECK (editor IN (0, 1));
ALTER TABLE contests ADD COLUMN staff_see_code INTEGER NOT NULL DEFAULT 0 CHECK (staff_see_code IN (0, 1));

-- What an account has typed into a problem's editor. Each language keeps its own text, so switching loses nothing.
CREATE TABLE saved_code (
  id INTEGER PRIMARY KEY,
  -- Null for a setter who tries their own problem.
  contest_id INTEGER REFERENCES contests,
  user_id INTEGER NOT NULL REFERENCES users,
  problem_id INTEGER NOT NULL REFERENCES problems,
  language TEXT NOT NULL,
  -- Counts the changes to the text, so that a second tab cannot overwrite what it has not seen.
  version INTEGER NOT NULL,
  -- Rises with each save of this account's code for the problem. The highest marks the language in use.
  saved_at INTEGER NOT NULL,
  -- The text was typed while the editor said that staff can see it.
  is_shown_to_staff INTEGER NOT NULL CHECK (is_shown_to_staff IN (0, 1)),
  text TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX saved_code_by_user ON saved_code (user_id, problem_id, language, coalesce(contest_id, 0));
CREATE INDEX saved_code_by_contest ON saved_code (contest_id, user_id, problem_id);
CREATE INDEX saved_code_by_problem ON saved_code (problem_id);

-- Outputs that a setter is waiting to have judged. A row lasts only as long as its job.
CREATE TABLE trials (id INTEGER PRIMARY KEY AUTOINCREMENT, problem_id INTEGER NOT NULL, task TEXT NOT NULL) STRICT;

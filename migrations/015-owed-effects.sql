-- What an applied draft has still to do to some of a contest's contestants, where they are too many for one transaction.
CREATE TABLE owed_effects (
  id INTEGER PRIMARY KEY,
  contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  effects TEXT NOT NULL
) STRICT;

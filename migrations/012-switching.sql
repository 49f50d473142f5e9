-- An applied rejudge whose judgings that change nothing are still being made the current ones, a few at a time.
CREATE TABLE switches (
  rejudge_id INTEGER PRIMARY KEY REFERENCES rejudges ON DELETE CASCADE,
  -- The ids of the contests that it reached.
  contests TEXT NOT NULL CHECK (json_valid(contests)),
  -- The last submission that has been dealt with.
  done_up_to INTEGER NOT NULL DEFAULT 0
) STRICT;

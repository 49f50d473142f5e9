-- What a feed's readers may have been shown, as JSON. Null means that the feed must start again, as the stored ones do.
ALTER TABLE feeds DROP COLUMN thawed_at;
ALTER TABLE feeds ADD COLUMN shown TEXT;

-- How often an account has formed or joined a team by itself.
CREATE TABLE team_changes (
  contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
  user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
  changes INTEGER NOT NULL,
  PRIMARY KEY (contest_id, user_id)
) STRICT, WITHOUT ROWID;

DROP VIEW named_contestants;

ALTER TABLE users ADD COLUMN any_role TEXT NOT NULL DEFAULT 'contestant';
UPDATE users SET any_role = role;
ALTER TABLE users DROP COLUMN role;
ALTER TABLE users RENAME COLUMN any_role TO role;
ALTER TABLE users ADD COLUMN erased INTEGER NOT NULL DEFAULT 0 CHECK (erased IN (0, 1));
-- The contest whose roster made it, which may since have been deleted.
ALTER TABLE users ADD COLUMN made_in INTEGER;
CREATE INDEX users_by_email ON users (email) WHERE email <> '';
CREATE INDEX users_by_roster_id ON users (roster_id) WHERE roster_id <> '';

CREATE TABLE identities (
  issuer TEXT NOT NULL,
  subject TEXT NOT NULL,
  user_id INTEGER NOT NULL REFERENCES users,
  PRIMARY KEY (issuer, subject),
  UNIQUE (user_id, issuer)
) STRICT, WITHOUT ROWID;

CREATE TABLE staff (
  user_id INTEGER NOT NULL REFERENCES users,
  contest_id INTEGER NOT NULL REFERENCES contests,
  role TEXT NOT NULL,
  -- An empty list stands for all groups.
  group_names TEXT NOT NULL CHECK (json_valid(group_names)),
  PRIMARY KEY (user_id, contest_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX staff_by_contest ON staff (contest_id);

ALTER TABLE problems ADD COLUMN owner_id INTEGER REFERENCES users;

ALTER TABLE contests ADD COLUMN team_size INTEGER NOT NULL DEFAULT 1 CHECK (team_size > 0);
-- Both are null for a contestant who is one account.
ALTER TABLE contestants ADD COLUMN team_name TEXT;
ALTER TABLE contestants ADD COLUMN team_code TEXT;
ALTER TABLE contestants ADD COLUMN has_seen_problem INTEGER NOT NULL DEFAULT 0 CHECK (has_seen_problem IN (0, 1));
CREATE UNIQUE INDEX teams_by_code ON contestants (contest_id, team_code) WHERE team_code IS NOT NULL;
CREATE UNIQUE INDEX teams_by_name ON contestants (contest_id, team_name COLLATE NOCASE) WHERE team_name IS NOT NULL;
CREATE INDEX contestants_by_group ON contestants (contest_id, group_name);

-- No account's username starts with an underscore, unless it has been erased.
CREATE VIEW named_contestants AS
  SELECT contestants.*, iif(team_name IS NULL, username, '_team' || contestants.id) AS username,
    coalesce(team_name, name) AS name, affiliation, role
  FROM contestants JOIN users ON users.id = founder_id;

CREATE TABLE group_codes (
  contest_id INTEGER NOT NULL REFERENCES contests,
  group_name TEXT NOT NULL,
  code TEXT NOT NULL,
  PRIMARY KEY (contest_id, group_name)
) STRICT, WITHOUT ROWID;
-- Empty unless it is for everybody in one group.
ALTER TABLE messages ADD COLUMN group_name TEXT NOT NULL DEFAULT '';

ALTER TABLE contests ADD COLUMN late TEXT NOT NULL DEFAULT '[]' CHECK (json_valid(late));
ALTER TABLE contest_problems ADD COLUMN due_at INTEGER;
-- Minutes, by the id of a problem.
ALTER TABLE contestants ADD COLUMN extensions TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(extensions));
CREATE INDEX extended_contestants ON contestants (contest_id) WHERE extensions <> '{}';

-- Erasing is the one change that a submission and its outputs allow. An erased output's hash is empty.
ALTER TABLE submissions ADD COLUMN erased INTEGER NOT NULL DEFAULT 0 CHECK (erased IN (0, 1));
DROP TRIGGER submissions_never_change;
CREATE TRIGGER submissions_never_change BEFORE UPDATE ON submissions WHEN NOT new.erased
BEGIN SELECT RAISE(ABORT, 'a submission never changes'); END;
DROP TRIGGER outputs_never_change;
CREATE TRIGGER outputs_never_change BEFORE UPDATE ON outputs WHEN new.output_hash <> ''
BEGIN SELECT RAISE(ABORT, 'an output never changes'); END;

-- What an erasure has still to wipe from the disk. An empty one stands for the database's own free pages.
CREATE TABLE to_wipe (id INTEGER PRIMARY KEY AUTOINCREMENT, blob TEXT NOT NULL) STRICT;

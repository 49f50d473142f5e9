-- The id and e-mail address that a contest's rosters gave for an account. Its staff see these, and not the account's own.
CREATE TABLE roster_identifiers (
  user_id INTEGER NOT NULL REFERENCES users,
  contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
  roster_id TEXT NOT NULL,
  email TEXT NOT NULL,
  PRIMARY KEY (user_id, contest_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX roster_identifiers_by_contest ON roster_identifiers (contest_id);

CREATE TRIGGER erase_roster_identifiers AFTER UPDATE OF erased ON users WHEN NEW.erased BEGIN
  DELETE FROM roster_identifiers WHERE user_id = NEW.id;
END;

-- Whom a roster named was recorded only for the accounts that it made. So the other members of a contest that has had a
-- roster count as named by it, except those whom the audit log shows that an organiser entered by username.
WITH with_roster AS MATERIALIZED (
  SELECT made_in AS id FROM users
  UNION SELECT contests.id FROM audit_log JOIN contests ON action GLOB 'POST */contests/' || slug || '/rosters/*'
    WHERE action GLOB 'POST */rosters/*' AND action NOT GLOB '*/encoding'),
by_username AS MATERIALIZED (
  SELECT contests.id, lower(replace(replace(replace(replace(
    words || ' ' || details || ' ', char(10), ' '), ',', ' '), ';', ' '), '"', ' ')) AS words
  FROM audit_log JOIN users ON users.id = user_id AND role <> 'admin'
    JOIN contests ON instr(words, 'entered accounts in the contest ' || slug || char(10)) = 1
      OR (action GLOB 'PATCH */contests/' || slug AND instr(details, 'contestants='))
  WHERE audit_log.words GLOB 'entered accounts *' OR instr(details, 'contestants='))
INSERT INTO roster_identifiers
  SELECT user_id, contest_id, roster_id, email FROM members JOIN users ON users.id = user_id
  WHERE (roster_id <> '' OR email <> '') AND (made_in = contest_id OR (
    contest_id IN (SELECT id FROM with_roster) AND NOT EXISTS (
      SELECT 1 FROM by_username WHERE id = contest_id AND instr(words, ' ' || lower(username) || ' '))));

-- caseless() is the rule in server/base/plain-text.ts for when two names are the same.

-- Not unique: two stored teams may have the same name by that rule, and each keeps its own spelling and results.
ALTER TABLE contestants ADD COLUMN caseless_team_name TEXT;
UPDATE contestants SET caseless_team_name = caseless(team_name) WHERE team_name IS NOT NULL;
CREATE INDEX teams_by_caseless_name ON contestants (contest_id, caseless_team_name) WHERE caseless_team_name IS NOT NULL;
CREATE TRIGGER team_named AFTER UPDATE OF team_name ON contestants
BEGIN UPDATE contestants SET caseless_team_name = caseless(new.team_name) WHERE id = new.id; END;

-- A group has one spelling in its contest, which every other table uses.
CREATE TABLE group_spellings (
  contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
  caseless_name TEXT NOT NULL,
  name TEXT NOT NULL,
  PRIMARY KEY (contest_id, caseless_name)
) STRICT, WITHOUT ROWID;

-- Stored groups with the same name become one, spelled as most of its contestants have it.
INSERT OR IGNORE INTO group_spellings
  SELECT contest_id, caseless(name), name FROM (
    SELECT contest_id, group_name AS name, count(*) AS contestants FROM contestants GROUP BY 1, 2
    UNION SELECT contest_id, group_name, 0 FROM group_codes
    UNION SELECT contest_id, group_name, 0 FROM messages
    UNION SELECT contest_id, value, 0 FROM staff, json_each(group_names))
  WHERE name <> '' ORDER BY contestants DESC, name;

UPDATE contestants SET group_name = s.name FROM group_spellings s
  WHERE group_name <> '' AND s.contest_id = contestants.contest_id AND caseless_name = caseless(group_name);
UPDATE messages SET group_name = s.name FROM group_spellings s
  WHERE group_name <> '' AND s.contest_id = messages.contest_id AND caseless_name = caseless(group_name);
UPDATE staff SET group_names = (
  SELECT json_group_array(DISTINCT coalesce(s.name, value)) FROM json_each(group_names)
    LEFT JOIN group_spellings s ON s.contest_id = staff.contest_id AND caseless_name = caseless(value));

-- Each spelling may have had a join code handed out, so a group that was merged keeps them all.
CREATE TABLE merged_group_codes (
  contest_id INTEGER NOT NULL REFERENCES contests,
  group_name TEXT NOT NULL,
  code TEXT NOT NULL,
  PRIMARY KEY (contest_id, group_name, code)
) STRICT, WITHOUT ROWID;
INSERT INTO merged_group_codes
  SELECT c.contest_id, s.name, code FROM group_codes c
    JOIN group_spellings s ON s.contest_id = c.contest_id AND caseless_name = caseless(group_name);
DROP TABLE group_codes;
ALTER TABLE merged_group_codes RENAME TO group_codes;

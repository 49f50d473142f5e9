-- The organiser has named no cap on outputs, so each problem gets the one that suits it.
ALTER TABLE contests ADD COLUMN has_default_cap INTEGER NOT NULL DEFAULT 0 CHECK (has_default_cap IN (0, 1));

-- A submission that only brings another source file for the outputs of this earlier one.
ALTER TABLE submissions ADD COLUMN source_for INTEGER;
CREATE INDEX corrected_sources ON submissions (source_for) WHERE source_for IS NOT NULL;

-- Since when a contestant's uploads are staff's trials. It is 0 for an entry that was made as a trial.
ALTER TABLE contestants ADD COLUMN trial_from INTEGER;
UPDATE contestants AS c SET trial_from = 0 WHERE hidden AND NOT hidden_as_staff AND (
  (founder_id, contest_id) IN (SELECT user_id, contest_id FROM staff)
  OR founder_id IN (SELECT id FROM users WHERE role = 'admin')
  OR (SELECT 'took ' || lower(username) || ' off the staff of the contest ' || slug FROM users, contests
      WHERE users.id = c.founder_id AND contests.id = c.contest_id)
    IN (SELECT lower(words) FROM audit_log WHERE words LIKE 'took % off the staff of the contest %'));

-- Contests that were played under rules since corrected. `moves` is null until the server has compared the two rankings.
CREATE TABLE corrected_contests (
  contest_id INTEGER PRIMARY KEY REFERENCES contests ON DELETE CASCADE,
  causes TEXT NOT NULL DEFAULT '[]',
  moves TEXT
) STRICT;
INSERT INTO corrected_contests (contest_id)
  SELECT id FROM contests WHERE NOT deleted AND EXISTS (SELECT 1 FROM submissions WHERE contest_id = contests.id);

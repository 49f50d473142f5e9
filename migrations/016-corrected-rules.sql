-- The organiser has named no cap on outputs, so each problem gets the one that suits it.
ALTER TABLE contests ADD COLUMN has_default_cap INTEGER NOT NULL DEFAULT 0 CHECK (has_default_cap IN (0, 1));

-- A submission that only brings another source file for the outputs of this earlier one.
ALTER TABLE submissions ADD COLUMN source_for INTEGER;
CREATE INDEX corrected_sources ON submissions (source_for) WHERE source_for IS NOT NULL;

-- Since when a contestant's uploads are staff's trials. It is 0 for an entry that was made as a trial.
ALTER TABLE contestants ADD COLUMN trial_from INTEGER;
-- Only the audit log knows of past appointments. It names the account in the first line, or in the fields below that.
WITH appointments AS (
  SELECT c.id, min(at) AS first, max(at) AS last FROM audit_log
    JOIN contests ON instr(words || char(10), ' the contest ' || slug || char(10))
    JOIN contestants c ON c.contest_id = contests.id AND c.hidden
    JOIN users ON users.id = founder_id
      AND instr(' ' || lower(replace(words, char(10), ' ')) || ' ', ' ' || lower(username) || ' ')
  WHERE words LIKE 'appointed %' GROUP BY c.id)
UPDATE contestants AS c SET trial_from = CASE
    WHEN hidden_as_staff THEN last
    WHEN NOT EXISTS (SELECT 1 FROM submissions WHERE contestant_id = c.id AND submitted_at < first) THEN 0
    WHEN (founder_id, contest_id) IN (SELECT user_id, contest_id FROM staff) THEN last
  END
  FROM appointments WHERE appointments.id = c.id;
UPDATE contestants SET trial_from = iif(hidden_as_staff, 1000 * unixepoch(), 0)
  WHERE hidden AND trial_from IS NULL AND (hidden_as_staff OR founder_id IN (SELECT id FROM users WHERE role = 'admin'));

-- Contests that were played under rules since corrected. `moves` is null until the server has compared the two rankings.
CREATE TABLE corrected_contests (
  contest_id INTEGER PRIMARY KEY REFERENCES contests ON DELETE CASCADE,
  causes TEXT NOT NULL DEFAULT '[]',
  moves TEXT
) STRICT;
INSERT INTO corrected_contests (contest_id)
  SELECT id FROM contests WHERE NOT deleted AND EXISTS (SELECT 1 FROM submissions WHERE contest_id = contests.id);

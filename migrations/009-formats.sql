ALTER TABLE contests ADD COLUMN format TEXT;
ALTER TABLE contests ADD COLUMN description TEXT NOT NULL DEFAULT '';
ALTER TABLE contests ADD COLUMN picture_hash TEXT;
ALTER TABLE contests ADD COLUMN picture_name TEXT;
ALTER TABLE contests ADD COLUMN penalty_minutes INTEGER NOT NULL DEFAULT 20 CHECK (penalty_minutes >= 0);
ALTER TABLE contests ADD COLUMN tie_break TEXT NOT NULL DEFAULT 'last-gain';
ALTER TABLE contests ADD COLUMN verdicts TEXT NOT NULL DEFAULT 'immediate';
ALTER TABLE contests ADD COLUMN scoreboard TEXT NOT NULL DEFAULT 'public';
ALTER TABLE contests ADD COLUMN aliases INTEGER NOT NULL DEFAULT 0 CHECK (aliases IN (0, 1));
ALTER TABLE contests ADD COLUMN unlisted INTEGER NOT NULL DEFAULT 0 CHECK (unlisted IN (0, 1));
ALTER TABLE contests ADD COLUMN duration_minutes INTEGER CHECK (duration_minutes > 0);
ALTER TABLE contests ADD COLUMN wrong_wait_seconds TEXT NOT NULL DEFAULT '[]' CHECK (json_valid(wrong_wait_seconds));
ALTER TABLE contests ADD COLUMN submissions_per_day INTEGER CHECK (submissions_per_day > 0);
-- Set with the first result that has one.
ALTER TABLE contests ADD COLUMN has_final_values INTEGER NOT NULL DEFAULT 0 CHECK (has_final_values IN (0, 1));

ALTER TABLE contest_problems ADD COLUMN opens_at INTEGER;
-- Null for the contest's own setting.
ALTER TABLE contest_problems ADD COLUMN verdicts TEXT;
ALTER TABLE former_pins ADD COLUMN verdicts TEXT;
-- These two name other problems of the contest by their slugs.
ALTER TABLE contest_problems ADD COLUMN follows TEXT NOT NULL DEFAULT '[]' CHECK (json_valid(follows));
ALTER TABLE contest_problems ADD COLUMN same_inputs_as TEXT;

-- The others hold only while personal inputs are on.
ALTER TABLE attempt_rules ADD COLUMN for_fixed_input INTEGER NOT NULL DEFAULT 0 CHECK (for_fixed_input IN (0, 1));

ALTER TABLE contestants ADD COLUMN started_at INTEGER;
CREATE TABLE chosen (submission_id INTEGER PRIMARY KEY REFERENCES submissions) STRICT;
ALTER TABLE results ADD COLUMN final_value REAL CHECK (final_value >= 0);
ALTER TABLE results ADD COLUMN final_score REAL;

-- Notices that tell of withheld results, and are sent with their release.
CREATE TABLE held_notices (
  id INTEGER PRIMARY KEY,
  contestant_id INTEGER NOT NULL REFERENCES contestants,
  phrases TEXT NOT NULL
) STRICT;
CREATE INDEX held_notices_by_contestant ON held_notices (contestant_id);

-- The number that a checker or a measure gave a valid output. Where it is null, the value is the score in points.
ALTER TABLE results ADD COLUMN value REAL CHECK (value >= 0);
ALTER TABLE results ADD COLUMN picture_hash TEXT;
ALTER TABLE results ADD COLUMN picture_name TEXT;

ALTER TABLE contest_problems ADD COLUMN weight REAL NOT NULL DEFAULT 1 CHECK (weight >= 0);

-- Null for the default.
ALTER TABLE contests ADD COLUMN counts TEXT;
ALTER TABLE contests ADD COLUMN whole_submissions INTEGER NOT NULL DEFAULT 0 CHECK (whole_submissions IN (0, 1));
-- Null for no cap.
ALTER TABLE contests ADD COLUMN cap INTEGER CHECK (cap > 0);
UPDATE contests SET cap = outputs_per_test_case;
ALTER TABLE contests DROP COLUMN outputs_per_test_case;
ALTER TABLE contests RENAME COLUMN cap TO outputs_per_test_case;

DROP VIEW named_contestants;
CREATE VIEW named_contestants AS
  SELECT contestants.*, username, name, affiliation, role FROM contestants JOIN users ON users.id = founder_id;

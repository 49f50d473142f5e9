-- A format may play each test set of a problem as a problem of its own, which is then a part of that whole.
ALTER TABLE problems ADD COLUMN whole_id INTEGER REFERENCES problems ON DELETE SET NULL;
-- Which test set was copied, and from which revision and statement, so that a later contest can play the same part.
ALTER TABLE problems ADD COLUMN copied_from TEXT;
CREATE INDEX parts_by_whole ON problems (whole_id) WHERE whole_id IS NOT NULL;

-- The code knows which rules there are, so a new one needs no migration.
ALTER TABLE contests ADD COLUMN any_rule TEXT NOT NULL DEFAULT '';
UPDATE contests SET any_rule = rule;
ALTER TABLE contests DROP COLUMN rule;
ALTER TABLE contests RENAME COLUMN any_rule TO rule;

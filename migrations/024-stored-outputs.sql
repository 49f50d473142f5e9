-- Towards the limit on a contestant's history. Older uploads are not counted, so that an upgrade shuts nobody out.
ALTER TABLE contestants ADD COLUMN stored_outputs INTEGER NOT NULL DEFAULT 0;

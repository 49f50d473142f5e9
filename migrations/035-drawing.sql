-- The judging has its verdict, and its visualiser has still to run.
ALTER TABLE judgings ADD COLUMN drawing INTEGER NOT NULL DEFAULT 0;

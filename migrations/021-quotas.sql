-- The files that count towards each quota. `blob` is no reference: a file that nothing else names is cleared, and its
-- row with it. Files from before this migration count towards none.
CREATE TABLE charged_files (
  holder TEXT NOT NULL,
  blob TEXT NOT NULL,
  bytes INTEGER NOT NULL,
  charged_at INTEGER NOT NULL,
  UNIQUE (holder, blob)
) STRICT;

CREATE TABLE quota_usage (
  holder TEXT PRIMARY KEY,
  bytes INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TRIGGER file_charged AFTER INSERT ON charged_files BEGIN
  INSERT INTO quota_usage VALUES (new.holder, new.bytes) ON CONFLICT DO UPDATE SET bytes = bytes + new.bytes;
END;

CREATE TRIGGER file_refunded AFTER DELETE ON charged_files BEGIN
  UPDATE quota_usage SET bytes = bytes - old.bytes WHERE holder = old.holder;
END;

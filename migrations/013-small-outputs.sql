-- Outputs that are kept here, by their SHA-256, in place of a file in blobs/.
CREATE TABLE small_outputs (
  hash TEXT NOT NULL UNIQUE,
  -- When it was last sent, which is what a file's time of change tells.
  kept_at INTEGER NOT NULL,
  content BLOB NOT NULL
) STRICT;

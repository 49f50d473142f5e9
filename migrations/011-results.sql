ALTER TABLE contests ADD COLUMN awards TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(awards));

-- What followers of the live Contest API have been sent. All of it follows from the rest, and can be dropped at any time.
CREATE TABLE feeds (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  -- Both are null once a correction has ended it.
  contest_id INTEGER,
  audience TEXT,
  epoch TEXT NOT NULL,
  thawed_at INTEGER,
  UNIQUE (contest_id, audience)
) STRICT;

CREATE TABLE feed_events (
  position INTEGER PRIMARY KEY AUTOINCREMENT,
  feed_id INTEGER NOT NULL REFERENCES feeds,
  -- A contestant's id; 0 for the contest's own, and -1 for what teams share.
  owner INTEGER NOT NULL,
  type TEXT NOT NULL,
  object_id TEXT,
  data TEXT NOT NULL
) STRICT;
CREATE INDEX feed_events_in_order ON feed_events (feed_id);
CREATE INDEX feed_events_by_owner ON feed_events (feed_id, owner);
CREATE INDEX feed_events_by_object ON feed_events (feed_id, type, object_id);

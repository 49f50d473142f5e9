-- What has changed, in order. Triggers write it, and each start makes those from server/domain/change-triggers.ts.
CREATE TABLE changes (
  seq INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  contest_id INTEGER,
  contestant_id INTEGER,
  subject_id INTEGER,
  quiet INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX contest_changes ON changes (seq) WHERE kind = 'contest';

DROP TRIGGER history_changed;
DROP TRIGGER judging_added;
DROP TRIGGER judging_changed;
DROP TRIGGER submission_changed;
DROP TRIGGER submission_deleted;
DROP TRIGGER set_aside_added;
DROP TRIGGER set_aside_changed;
DROP TRIGGER set_aside_deleted;
DROP TRIGGER chosen_added;
DROP TRIGGER chosen_deleted;
DROP TRIGGER attempt_added;
DROP TRIGGER attempt_changed;
DROP TRIGGER attempt_deleted;
DROP TRIGGER adjustment_added;
DROP TRIGGER adjustment_changed;
DROP TRIGGER adjustment_deleted;
DROP TRIGGER window_changed;
DROP VIEW changed_histories;

DELETE FROM stored_cells;
CREATE TRIGGER outdate_stored_cells AFTER INSERT ON changes WHEN new.contestant_id IS NOT NULL
BEGIN DELETE FROM stored_cells WHERE contestant_id = new.contestant_id; END;

-- The row stays, since the public must not see it go while the scoreboard is frozen.
ALTER TABLE adjustments ADD COLUMN taken_back_at INTEGER;

-- A large contest's scoreboard, so that a start need not work it out from every submission. It is safe to empty.
CREATE TABLE stored_cells (
  contestant_id INTEGER NOT NULL REFERENCES contestants ON DELETE CASCADE,
  audience TEXT NOT NULL,
  -- A digest of what they depend on besides the contestant's own history.
  basis TEXT NOT NULL,
  cells TEXT NOT NULL,
  PRIMARY KEY (contestant_id, audience)
) STRICT;

-- Whatever changes a contestant's history is announced here, in the same transaction, so that no writer can forget to.
-- A submission and its results come and go with its current judging.
CREATE VIEW changed_histories (contestant_id) AS SELECT NULL WHERE 0;
CREATE TRIGGER history_changed INSTEAD OF INSERT ON changed_histories
BEGIN DELETE FROM stored_cells WHERE contestant_id = new.contestant_id; END;

CREATE TRIGGER judging_added AFTER INSERT ON judgings WHEN new.current
BEGIN INSERT INTO changed_histories SELECT contestant_id FROM submissions WHERE id = new.submission_id; END;
CREATE TRIGGER judging_changed AFTER UPDATE ON judgings WHEN new.current
BEGIN INSERT INTO changed_histories SELECT contestant_id FROM submissions WHERE id = new.submission_id; END;
CREATE TRIGGER submission_changed AFTER UPDATE ON submissions
BEGIN INSERT INTO changed_histories VALUES (old.contestant_id); END;
CREATE TRIGGER submission_deleted AFTER DELETE ON submissions
BEGIN INSERT INTO changed_histories VALUES (old.contestant_id); END;
CREATE TRIGGER set_aside_added AFTER INSERT ON set_aside
BEGIN INSERT INTO changed_histories SELECT contestant_id FROM submissions WHERE id = new.submission_id; END;
CREATE TRIGGER set_aside_changed AFTER UPDATE ON set_aside
BEGIN INSERT INTO changed_histories SELECT contestant_id FROM submissions WHERE id = new.submission_id; END;
CREATE TRIGGER set_aside_deleted AFTER DELETE ON set_aside
BEGIN INSERT INTO changed_histories SELECT contestant_id FROM submissions WHERE id = old.submission_id; END;
CREATE TRIGGER chosen_added AFTER INSERT ON chosen
BEGIN INSERT INTO changed_histories SELECT contestant_id FROM submissions WHERE id = new.submission_id; END;
CREATE TRIGGER chosen_deleted AFTER DELETE ON chosen
BEGIN INSERT INTO changed_histories SELECT contestant_id FROM submissions WHERE id = old.submission_id; END;
CREATE TRIGGER attempt_added AFTER INSERT ON attempts
BEGIN INSERT INTO changed_histories VALUES (new.contestant_id); END;
CREATE TRIGGER attempt_changed AFTER UPDATE ON attempts
BEGIN INSERT INTO changed_histories VALUES (new.contestant_id); END;
CREATE TRIGGER attempt_deleted AFTER DELETE ON attempts
BEGIN INSERT INTO changed_histories VALUES (old.contestant_id); END;
CREATE TRIGGER adjustment_added AFTER INSERT ON adjustments
BEGIN INSERT INTO changed_histories VALUES (new.contestant_id); END;
CREATE TRIGGER adjustment_changed AFTER UPDATE ON adjustments
BEGIN INSERT INTO changed_histories VALUES (new.contestant_id); END;
CREATE TRIGGER adjustment_deleted AFTER DELETE ON adjustments
BEGIN INSERT INTO changed_histories VALUES (old.contestant_id); END;
CREATE TRIGGER window_changed AFTER UPDATE OF extra_time, started_at, extensions ON contestants
BEGIN INSERT INTO changed_histories VALUES (new.id); END;

-- No draft is applied without a look at the results that it changes, so one in the mode `direct` is now `single`.
ALTER TABLE drafts ADD COLUMN new_mode TEXT NOT NULL DEFAULT 'single' CHECK (new_mode IN ('single', 'kept'));
UPDATE drafts SET new_mode = 'kept' WHERE mode = 'kept';
ALTER TABLE drafts DROP COLUMN mode;
ALTER TABLE drafts RENAME COLUMN new_mode TO mode;

-- How a visualiser failed on a contestant's output. `visualiser` is the program's key, so a mended one starts afresh.
CREATE TABLE visualiser_faults (
  judging_id INTEGER NOT NULL REFERENCES judgings ON DELETE CASCADE,
  test_case_id INTEGER NOT NULL,
  problem_id INTEGER NOT NULL,
  visualiser TEXT NOT NULL,
  message TEXT NOT NULL,
  PRIMARY KEY (judging_id, test_case_id)
) STRICT;
CREATE INDEX faults_by_visualiser ON visualiser_faults (problem_id, visualiser, judging_id);

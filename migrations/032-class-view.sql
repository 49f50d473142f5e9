-- What a revision's wrong solvers print for one input, to recognise the usual mistakes in contestants' outputs.
CREATE TABLE trial_runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem_id INTEGER NOT NULL REFERENCES problems,
  revision_id INTEGER NOT NULL REFERENCES revisions,
  -- The input's hash. A column named input_hash would keep the file after its contest is deleted.
  input TEXT NOT NULL,
  -- By the text digest of an output, the path of the solver that prints it. Null while the solvers run.
  solvers TEXT CHECK (json_valid(coalesce(solvers, 'null'))),
  UNIQUE (revision_id, input)
) STRICT;
CREATE INDEX trial_runs_by_problem ON trial_runs (problem_id);

-- The time of the first save that staff could see. The class view counts a pupil's work on a problem from then.
ALTER TABLE saved_code ADD COLUMN shown_since INTEGER;
CREATE TRIGGER code_shown_when_added AFTER INSERT ON saved_code WHEN new.is_shown_to_staff
BEGIN UPDATE saved_code SET shown_since = saved_at WHERE rowid = new.rowid; END;
CREATE TRIGGER code_shown_when_changed AFTER UPDATE ON saved_code WHEN new.is_shown_to_staff AND new.shown_since IS NULL
BEGIN UPDATE saved_code SET shown_since = saved_at WHERE rowid = new.rowid; END;

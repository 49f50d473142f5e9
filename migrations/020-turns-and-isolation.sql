-- Whose work a job is, so that the workers' slots are shared in turns. A job for no contest has a contest_id of 0.
-- The party is the problem's setter or, for an admin's problem, the contest.
ALTER TABLE jobs ADD COLUMN party TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN contest_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN problem_id INTEGER NOT NULL DEFAULT 0;
-- A worker without isolation has refused the job, so only an isolated one is offered it.
ALTER TABLE jobs ADD COLUMN needs_isolation INTEGER NOT NULL DEFAULT 0 CHECK (needs_isolation IN (0, 1));

UPDATE jobs SET contest_id = source.contest_id, problem_id = source.problem_id FROM (
  SELECT 'judging' AS kind, j.id, iif(j.current, s.contest_id, 0) AS contest_id, s.problem_id
    FROM judgings j JOIN submissions s ON s.id = j.submission_id WHERE j.verdict IS NULL
  UNION ALL SELECT 'test-case', id, 0, problem_id FROM test_case_versions WHERE state = 'preparing'
  UNION ALL SELECT 'draft-check', c.id, 0, d.problem_id FROM draft_checks c JOIN drafts d ON d.id = c.draft_id
  UNION ALL SELECT 'verification', problem_id, 0, problem_id FROM verifications
  UNION ALL SELECT 'checkup', id, 0, problem_id FROM checkups
  UNION ALL SELECT 'personal-input', p.id, p.contest_id, t.problem_id
    FROM personal_inputs p JOIN test_cases t ON t.id = p.test_case_id WHERE p.state = 'preparing'
) AS source WHERE source.kind = jobs.kind AND source.id = jobs.subject_id;

UPDATE jobs SET party = coalesce(
  (SELECT 'setter ' || u.id FROM problems p JOIN users u ON u.id = p.owner_id
    WHERE p.id = jobs.problem_id AND u.role <> 'admin'),
  'contest ' || contest_id);

-- The lane for quick jobs is served in order of arrival, and pays for no index.
CREATE INDEX jobs_by_source ON jobs (lane, party, contest_id, problem_id, id, needs_isolation) WHERE lane <> 'quick';
CREATE INDEX jobs_needing_isolation ON jobs (problem_id) WHERE needs_isolation;

-- Another revision may have an admin's programs in place of a setter's, so any worker is asked again.
-- A waiting checkup is dropped, as the new revision orders its own.
CREATE TRIGGER problem_may_need_no_isolation AFTER UPDATE OF revision_id ON problems
BEGIN
  DELETE FROM checkups
    WHERE id IN (SELECT subject_id FROM jobs WHERE needs_isolation AND problem_id = NEW.id AND kind = 'checkup');
  DELETE FROM jobs WHERE needs_isolation AND problem_id = NEW.id AND kind = 'checkup';
  UPDATE jobs SET needs_isolation = 0 WHERE needs_isolation AND problem_id = NEW.id;
END;
CREATE TRIGGER contest_may_need_no_isolation AFTER UPDATE OF revision_id ON contest_problems
BEGIN UPDATE jobs SET needs_isolation = 0 WHERE needs_isolation AND problem_id = NEW.problem_id; END;

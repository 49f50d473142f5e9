import { count } from '../../../common/format.ts';
import type { App } from '../../base/app.ts';
import { parserLanesInUse } from '../../base/parsing/slots.ts';
import type { JobKindName } from '../owed-jobs.ts';

const MAX_LISTED = 10;
const SLOW_WAIT_MS = 10_000;

/** Something that keeps work waiting. The overview lists each, and is not "Healthy" while there is one. */
export interface Blockage {
  /** A few words for the overview's badge. */
  headline: string;
  /** Null if no problem is the cause. */
  problem: { slug: string; title: string } | null;
  contest: { slug: string; name: string } | null;
  since: number;
  /** Sentences on what is happening, and what to do about it. */
  explanation: string;
}

interface Jobs {
  contestId: number;
  problemId: number;
}

const ACTIVITIES: Record<JobKindName, string> = {
  judging: 'Judging a submission',
  drawing: 'Drawing a submission’s pictures',
  'test-case': 'Preparing a test case',
  'draft-check': 'Trying the draft on a test case',
  verification: 'Verify',
  checkup: 'The checkup of its programs',
  'setter-trial': 'Judging a setter’s trial',
  'trial-run': 'Running its wrong solvers',
  'personal-input': 'Making a personal input',
};

/** Returns an empty list if the problem has just been deleted. */
function blockageOf({ db }: App, jobs: Jobs, facts: Omit<Blockage, 'problem' | 'contest'>): Blockage[] {
  const problem = db.get<Blockage['problem']>('SELECT slug, title FROM problems WHERE id = ?', jobs.problemId);
  const contest = db.get<Blockage['contest']>('SELECT slug, name FROM contests WHERE id = ?', jobs.contestId) ?? null;
  return problem ? [{ problem, contest, ...facts }] : [];
}

function slowPrograms(app: App): Blockage[] {
  const { db, clock, dispatcher } = app;
  const longest = new Map<string, Jobs & { kind: JobKindName; ageMs: number }>();
  for (const { key, ageMs } of dispatcher.slowJobs().sort((a, b) => b.ageMs - a.ageMs)) {
    const sql = 'SELECT kind, contest_id AS contestId, problem_id AS problemId FROM jobs WHERE key = ?';
    const job = db.get<Jobs & { kind: JobKindName }>(sql, key);
    const workload = `${job?.contestId}/${job?.problemId}`;
    if (job && !longest.has(workload)) longest.set(workload, { ...job, ageMs });
  }
  return [...longest.values()].slice(0, MAX_LISTED).flatMap((job) => {
    const sql = 'SELECT count(*) FROM jobs WHERE contest_id = ? AND problem_id = ?';
    const unfinished = count(db.number(sql, job.contestId, job.problemId), 'unfinished job');
    return blockageOf(app, job, {
      headline: 'Slow programs',
      since: clock() - job.ageMs,
      explanation: `${ACTIVITIES[job.kind]} is slow, with ${unfinished} in all. Other work takes turns with it.`,
    });
  });
}

function awaitingIsolation(app: App): Blockage[] {
  if (app.dispatcher.workers().some(({ isolated }) => isolated)) return [];
  const sql = `SELECT contest_id AS contestId, problem_id AS problemId, count(*) AS jobs, min(created_at) AS since
    FROM jobs WHERE needs_isolation GROUP BY problem_id, contest_id ORDER BY since LIMIT ?`;
  return app.db.all<Jobs & { jobs: number; since: number }>(sql, MAX_LISTED).flatMap((waiting) =>
    blockageOf(app, waiting, {
      headline: 'No isolated worker',
      since: waiting.since,
      explanation:
        `${count(waiting.jobs, 'job waits', 'jobs wait')} for an isolated worker, as a setter's programs run on no ` +
        'other. Start a worker that has bubblewrap, or read the programs and send them yourself.',
    }),
  );
}

function slowParsing(app: App): Blockage[] {
  return parserLanesInUse(app).flatMap(({ lane, holders, waiting, waitingSince }) => {
    if (waitingSince === null || app.clock() - waitingSince < SLOW_WAIT_MS) return [];
    const atWork = holders.map(
      ({ activity, group, member }) => `${[...new Set([group, member])].join(', ')}: ${activity}`,
    );
    const explanation = `${count(waiting, 'request waits', 'requests wait')} among ${lane}, behind ${atWork.join('; ')}.`;
    return { headline: 'Slow unpacking', problem: null, contest: null, since: waitingSince, explanation };
  });
}

export const blockagesOf = (app: App): Blockage[] => [
  ...awaitingIsolation(app),
  ...slowPrograms(app),
  ...slowParsing(app),
];

import { createHash, hash } from 'node:crypto';
import { join } from 'node:path';
import { packageRoot } from '../../../common/package-root.ts';
import { readSettings } from '../../../server/base/settings.ts';
import { keepSmallOutput } from '../../../server/base/storage/small-outputs.ts';
import { digestPassword } from '../../../server/domain/accounts/passwords.ts';
import { issueToken } from '../../../server/domain/accounts/tokens.ts';
import { insertUser } from '../../../server/domain/accounts/users.ts';
import { createProblem } from '../../../server/domain/authoring/create-problem.ts';
import { enter } from '../../../server/domain/contests/contestants.ts';
import { setUpContest } from '../../../server/domain/formats/set-up-contest.ts';
import { healthOf } from '../../../server/domain/operations/health.ts';
import { readPackageFolder } from '../../../server/domain/packages/read-package.ts';
import { problemNamed } from '../../../server/domain/problems/problems.ts';
import { findTestCase, revisionById } from '../../../server/domain/problems/revisions.ts';
import { startApp } from '../../../server/start.ts';
import { ADMIN_PASSWORD, PASSWORD } from '../../support/client.ts';
import { until } from '../../support/command.ts';
import { ANSWER, INPUT, outputFor, TEST } from './outputs.ts';

export const CONTEST = '/contests/final';
export const PROBLEMS = Array.from({ length: 12 }, (_, index) => `p${index + 1}`);
/** They have solved all but the last problem, so a verdict of theirs shows on the scoreboard's first page. */
const LEADERS = 5;
const AFFILIATIONS = 200;
const HOUR = 3600_000;

/** Runs `fill` on a judge in this process, with a running contest of these problems. */
export async function seedWith(folder: string, rule: string, problems: string[], addProblems, fill) {
  const env = { PORT: '0', LINEJUDGE_DATA: folder, LINEJUDGE_QUEUE: 'embedded' };
  const { app, stop } = await startApp(readSettings({ ...env, LINEJUDGE_ADMIN_PASSWORD: ADMIN_PASSWORD }), Date.now);
  try {
    app.db.connection.pragma('synchronous = OFF');
    await addProblems(app);
    await until('the problems', () => healthOf(app).ready && !app.db.exists('SELECT 1 FROM jobs'), 120_000);
    const contest = setUpContest(app, {
      slug: 'final',
      name: 'The final',
      rule,
      entry: 'roster',
      start: new Date(Date.now() - 3 * HOUR).toISOString(),
      end: new Date(Date.now() + 2 * HOUR).toISOString(),
      problems: problems.map((slug) => ({ slug })),
      submissionsPerMinute: 1000,
    });
    return await fill(app, contest);
  } finally {
    await stop();
  }
}

/** Fills a data folder with an ICPC contest. The first `crowded` submissions all go to the first problem. Each verdict is earned by up to `kinds` files. */
export function seed(folder: string, { contestants, submissions, crowded = 0, kinds = 1 }) {
  return seedWith(folder, 'icpc', PROBLEMS, addProblems, async (app, contest) => {
    const people = await addPeople(app, contest, contestants);
    const leaders = people.slice(0, LEADERS);
    const others = people.slice(LEADERS);
    const plan = planSubmissions(leaders, others, submissions, crowded);
    await addSubmissions(app, contest, plan, kinds);
    const crowdedSlips = plan.filter(
      ({ problem, verdict }) => problem === 0 && verdict === 'presentation-error',
    ).length;
    return { leaders, others, crowdedSlips };
  });
}

/** Each is Sahara, with its sample and one secret test case. */
async function addProblems(app) {
  const sahara = await readPackageFolder(join(packageRoot, 'problems/sahara'), app.blobs, app.settings.limits);
  const [input, suppliedAnswer] = await Promise.all([INPUT, ANSWER].map((text) => app.blobs.put([Buffer.from(text)])));
  const [sample, secret] = ['sample', 'tricky'].map((name) => sahara.testCases.find((test) => test.name === name));
  const testCases = [sample, { ...secret, name: TEST, input, suppliedAnswer, recipe: null }];
  for (const slug of PROBLEMS) createProblem(app, slug, { ...sahara, testCases });
}

export async function addPeople(app, contest, count: number) {
  const digest = await digestPassword(PASSWORD);
  const users = app.db.transaction(() =>
    Array.from({ length: count }, (_, index) => {
      const affiliation = index < LEADERS ? `Academy ${index}` : `University ${index % AFFILIATIONS}`;
      const account = { username: `team${index}`, name: `Team ${index}`, affiliation, role: 'contestant' } as const;
      const user = insertUser(app, account, digest);
      enter(app, contest, user);
      return user;
    }),
  );
  return app.db.transaction(() =>
    users.map((user) => {
      const [browser, api] = ['browser', 'api'].map((kind) => issueToken(app, user, kind, ''));
      return { ...user, browser: { cookie: `linejudge_sign_in=${browser}` }, api: { authorization: `Bearer ${api}` } };
    }),
  );
}

function planSubmissions(leaders, others, count: number, crowded: number) {
  const solves = leaders.flatMap((user) =>
    PROBLEMS.slice(0, -1).map((_, problem) => ({ user, problem, verdict: 'accepted' })),
  );
  const tries = Array.from({ length: count - solves.length }, (_, index) => {
    const dice = createHash('sha256').update(`${index}`).digest();
    const chance = dice[0] / 256;
    return {
      user: others[dice.readUInt32LE(4) % others.length],
      problem: index < crowded ? 0 : dice[1] % PROBLEMS.length,
      verdict: chance < 0.4 ? 'accepted' : chance < 0.5 ? 'presentation-error' : 'wrong-answer',
    };
  });
  return [...tries, ...solves];
}

async function addSubmissions(app, contest, plan, kinds: number) {
  const { db } = app;
  const fileFor = (verdict: string, kind: number) => {
    const content = Buffer.from(outputFor(verdict, kind));
    const file = { hash: hash('sha256', content), size: content.length };
    keepSmallOutput(app, file.hash, content);
    return file;
  };
  const problems = PROBLEMS.map((slug) => {
    const { id, revisionId } = problemNamed(app, slug);
    return { id, revisionId, test: findTestCase(revisionById(app, revisionId), TEST) };
  });
  db.transaction(() => {
    plan.forEach(({ user, problem, verdict }, index) => {
      const { id, revisionId, test } = problems[problem];
      const at = contest.startAt + Math.floor((index / plan.length) * 3 * HOUR);
      const score = verdict === 'accepted' ? test.settings.maxScore : 0;
      const outputs = [{ test, file: fileFor(verdict, index % kinds), score, value: null }];
      storeJudged(app, contest, { user, problem: { id, revisionId }, at, verdict, outputs });
    });
  });
}

export function storeJudged(app, contest, { user, problem, at, verdict, outputs }) {
  const { db } = app;
  const submission = db.insert(
    `INSERT INTO submissions (contest_id, contestant_id, sender_id, problem_id, revision_id, submitted_at, ranked)
      VALUES (?, ?, ?, ?, ?, ?, 1)`,
    ...[contest.id, enter(app, contest, user), user.id, problem.id, problem.revisionId, at],
  );
  const judging = db.insert(
    'INSERT INTO judgings (submission_id, revision_id, current, verdict, judged_at) VALUES (?, ?, 1, ?, ?)',
    ...[submission, problem.revisionId, verdict, at],
  );
  for (const { test, file, score, value } of outputs) {
    db.run(
      "INSERT INTO outputs VALUES (?, ?, ?, ?, ?, ?, 'main.out', 0)",
      ...[submission, test.testCaseId, test.id, test.input.hash, file.hash, file.size],
    );
    db.run(
      `INSERT INTO results (judging_id, test_case_id, verdict, score, value, phrases, admin_message)
        VALUES (?, ?, ?, ?, ?, '[]', '')`,
      ...[judging, test.testCaseId, verdict, score, value],
    );
  }
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { verbatim } from '../common/words/phrases.ts';
import type { App } from '../server/base/app.ts';
import { readSettings } from '../server/base/settings.ts';
import type { Contest } from '../server/domain/contests/contests.ts';
import { setUpContest } from '../server/domain/formats/set-up-contest.ts';
import { sendMessage } from '../server/domain/messages/messages.ts';
import { healthOf } from '../server/domain/operations/health.ts';
import { isOpenEndedProblem, revisionById } from '../server/domain/problems/revisions.ts';
import { type RunningApp, startApp } from '../server/start.ts';
import { makeTeams, someTeamUploads } from './demo/teams.ts';
import { untilInterrupted } from './signals.ts';

const HOUR_MS = 3600_000;
const UPLOADS_IN_THE_PAST = 180;
const UPLOAD_EVERY_MS = 2000;

/** Creates one contest for the problems that have a right answer, and one for the optimisation problems. */
function createContests(app: App): Contest[] {
  const iso = (hours: number): string => new Date(app.clock() + hours * HOUR_MS).toISOString();
  const problems = app.db.all<{ slug: string; revisionId: number }>(
    'SELECT slug, revision_id AS revisionId FROM problems ORDER BY id',
  );
  const kinds = [
    { slug: 'demo', name: 'Demo Cup', rule: 'icpc' },
    { slug: 'heuristic', name: 'Heuristic Cup', rule: 'relative' },
  ];
  return kinds.map((kind) => {
    const fitting = problems.filter(
      ({ revisionId }) => isOpenEndedProblem(revisionById(app, revisionId)) === (kind.slug === 'heuristic'),
    );
    const contest = setUpContest(app, {
      ...kind,
      start: iso(0),
      freeze: iso(2.5),
      end: iso(3),
      problems: fitting.map(({ slug }) => ({ slug })),
      submissionsPerMinute: UPLOADS_IN_THE_PAST,
    });
    const notice = verbatim('The teams here are simulated. Their uploads and verdicts are real.');
    sendMessage(app, { contestId: contest.id }, notice);
    return contest;
  });
}

/** The judge's clock starts an hour behind and catches up, so that the first hour's uploads are real ones too. */
async function play({ app, port, firstPassword }: RunningApp, clock: { behindMs: number }): Promise<void> {
  const url = `http://127.0.0.1:${port}`;
  while (!healthOf(app).ready) await sleep(100);
  const teams = await makeTeams(app, createContests(app), url);
  while (clock.behindMs > 0) {
    clock.behindMs = Math.max(0, clock.behindMs - HOUR_MS / UPLOADS_IN_THE_PAST);
    await someTeamUploads(teams);
  }

  console.log(`The demo is running at ${url}/contests/demo/scoreboard`);
  console.log(`  A contest with relative scores is at ${url}/contests/heuristic/scoreboard`);
  console.log(`  Register to take part, or sign in as admin with the password ${firstPassword}`);
  console.log('Ctrl-C stops it, and deletes all its data.');
  for (;;) {
    await sleep(UPLOAD_EVERY_MS);
    // A visitor who is trying the admin pages may have closed what a team was working on.
    await someTeamUploads(teams).catch(() => {});
  }
}

export async function demo(): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'linejudge-demo-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const interrupted = untilInterrupted();
  console.log('Setting up a contest and playing its first hour…');
  const clock = { behindMs: HOUR_MS };
  const running = await startApp(
    readSettings({ PORT: process.env.PORT, LINEJUDGE_DATA: folder }),
    () => Date.now() - clock.behindMs,
  );
  await Promise.race([interrupted, play(running, clock)]).finally(() => running.stop());
  return process.exit(0);
}

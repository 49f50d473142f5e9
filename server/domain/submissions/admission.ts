import { RateLimiterMemory } from 'rate-limiter-flexible';
import { filesMatch } from '../../../common/compare/compare-files.ts';
import { time } from '../../../common/format.ts';
import { formatBytes } from '../../../common/format-bytes.ts';
import { type App, perApp } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { refuseIfNoRoom } from '../../base/storage/disk.ts';
import type { Call } from '../../web/http/route.ts';
import { findContestant } from '../contests/contestants.ts';
import { deadlineOf, phaseOf } from '../contests/schedule.ts';
import { answerFor } from '../problems/answers.ts';
import { criteriaFor } from '../problems/model.ts';
import { secretTestCases } from '../problems/revisions.ts';
import { isPreparing } from '../problems/versions.ts';
import type { GatheredOutput } from './gather-outputs.ts';
import type { OpenedProblem } from './opened-problem.ts';
import { testRows } from './test-rows.ts';

/** An upload counts if its last byte arrives before the deadline. When it began does not matter, so it cannot be stretched. */
export function isRanked({ contest, contestant }: OpenedProblem, at: number): boolean {
  return at >= contest.startAt && at < deadlineOf(contest, contestant);
}

/** Why no upload is taken at this time, or null if one is. */
export function submissionBarrier(app: App, opened: OpenedProblem, at: number): Refusal | null {
  const { contest, contestant, user, revision } = opened;
  if (secretTestCases(revision).length === 0) {
    return isPreparing(app, opened.problemId)
      ? new Refusal(
          503,
          'preparing',
          "This problem's test cases are being prepared. Try again in a moment.",
        ).retryAfter(1)
      : new Refusal(409, 'no-test-cases', 'This problem has no secret test cases yet, so nothing can be judged.');
  }
  const mayPractise = contest.practiceAllowed === 1 && phaseOf(app, contest) === 'over';
  if (isRanked(opened, at) || mayPractise || user.role === 'admin') return null;
  const ended = time(deadlineOf(contest, contestant), contest.timeZone);
  return new Refusal(403, 'contest-over', `${contest.name} ended on ${ended}. An upload had to be complete by then.`);
}

// Each contest has its own limit, so the limiter only counts.
const uploadCounter = perApp(() => new RateLimiterMemory({ points: Number.MAX_SAFE_INTEGER, duration: 60 }));

const uploadsUnderWay = perApp(() => new Map<number, number>());

/** Slow uploads add up over the minutes, so those under way are limited as well as those begun. */
export async function refuseFlood({ app, request, response }: Call, { contest, userId }: OpenedProblem): Promise<void> {
  refuseIfNoRoom(
    app.settings.dataFolder,
    Math.min(Number(request.headers['content-length'] ?? 0), app.settings.limits.uploadBytes),
  );
  const underWay = uploadsUnderWay(app);
  if ((underWay.get(userId) ?? 0) >= contest.submissionsPerMinute) {
    throw new Refusal(
      429,
      'too-many-submissions',
      'Too many uploads of yours are under way. Let them finish first.',
    ).retryAfter(5);
  }
  underWay.set(userId, (underWay.get(userId) ?? 0) + 1);
  response.once('close', () => underWay.set(userId, (underWay.get(userId) ?? 1) - 1));

  const { consumedPoints, msBeforeNext } = await uploadCounter(app).consume(`${contest.id} ${userId}`);
  if (consumedPoints <= contest.submissionsPerMinute) return;
  const seconds = Math.ceil(msBeforeNext / 1000);
  const message = `You may upload ${contest.submissionsPerMinute} times a minute. Try again in ${seconds} s.`;
  throw new Refusal(429, 'too-many-submissions', message).retryAfter(seconds);
}

/** Sending an input is a slip of the hand, unless it happens to be the answer too. */
export async function refuseInputs(app: App, opened: OpenedProblem, outputs: GatheredOutput[]): Promise<void> {
  const { rules } = opened.revision;
  // Only the checker can tell. If it rejects the input, the worker makes that cost nothing.
  if (rules.checkers.length > 0) return;
  for (const { testCase, input, file } of outputs) {
    const answer = file.hash === input.hash && file.size > 0 && answerFor(app, rules, testCase, input.hash);
    if (!answer) continue;
    const { comparison } = criteriaFor(rules, testCase.settings);
    // A mask may be slow on any text, so it runs only on a worker.
    if (comparison.masks.length > 0) continue;
    if (await filesMatch(app.blobs.pathOf(answer.hash), file.path, comparison)) continue;
    throw new Refusal(
      400,
      'input-sent',
      `${file.name} is the input of ${testCase.name}. Send what your program printed for it.`,
    );
  }
}

/** `fresh` are the outputs not sent before. Only they use up the cap, and `bytes` is what they and the source take. */
export function refuseOverAllowance(app: App, opened: OpenedProblem, fresh: GatheredOutput[], bytes: number): void {
  const limit = app.settings.limits.storedBytes;
  if ((findContestant(app, opened.contestId, opened.userId)?.storedBytes ?? 0) + bytes > limit) {
    const message = `Your outputs in this contest would pass the limit of ${formatBytes(limit)}. Ask an admin.`;
    throw new Refusal(413, 'storage-full', message);
  }
  if (opened.contest.rule !== 'points') return;
  const usedUp = new Set(testRows(app, opened).flatMap(({ name, remaining }) => (remaining === 0 ? [name] : [])));
  const over = fresh.find(({ testCase }) => usedUp.has(testCase.name))?.testCase.name;
  if (!over) return;
  const message = `You have sent the ${opened.contest.outputsPerTestCase} outputs allowed for ${over}. Your best one counts. Nothing of this upload was kept: send any other outputs without it.`;
  throw new Refusal(429, 'no-outputs-left', message);
}

import { RateLimiterMemory } from 'rate-limiter-flexible';
import { filesMatch } from '../../../common/compare/compare-files.ts';
import * as said from '../../../common/words/quantities.ts';
import { joined, own, say } from '../../../common/words/say.ts';
import { type App, perApp } from '../../base/app.ts';
import type { Client } from '../../base/client.ts';
import { Refusal } from '../../base/refusal.ts';
import { refuseIfNoRoom } from '../../base/storage/disk.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import { may } from '../accounts/permissions.ts';
import { countsOf } from '../contests/contests.ts';
import { shownName } from '../contests/practice.ts';
import { isClosedIn } from '../contests/reserved-problems.ts';
import { isOverForAll } from '../contests/schedule.ts';
import { isInTime, windowOf } from '../contests/window.ts';
import { answerFor } from '../problems/answers.ts';
import { criteriaFor } from '../problems/model.ts';
import { secretTestCases } from '../problems/revisions.ts';
import { isPreparing } from '../problems/versions.ts';
import { withholdsFromOwner } from '../standings/mask.ts';
import { outputCap } from '../standings/rules.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';
import type { GatheredOutput } from './gather-outputs.ts';
import { limitKeyOf, type OpenedProblem } from './opened-problem.ts';
import { testRows } from './test-rows.ts';

/** Why no upload is taken at this time, or null if one is. An upload's time is that of its last byte, so it cannot be stretched. */
export function submissionBarrier(app: App, opened: OpenedProblem, at: number): Refusal | null {
  const { contest, window, user, revision } = opened;
  if (secretTestCases(revision).length === 0) {
    return isPreparing(app, opened.problemId)
      ? new Refusal(
          503,
          'preparing',
          say("This problem's test cases are being prepared. Try again in a moment."),
        ).retryAfter(1)
      : new Refusal(409, 'no-test-cases', say('This problem has no secret test cases yet, so nothing can be judged.'));
  }
  // Only staff get this far. Verdicts would tell them about a problem that is set in a contest that is not theirs.
  if (!may(user, 'administer') && isClosedIn(app, contest, opened.problemId))
    return new Refusal(
      403,
      'problem-closed',
      'This problem takes no uploads until another contest that holds it is over.',
    );
  // Practice waits for the last contestant's deadline, since its verdicts could be passed on.
  const mayPractise = contest.practiceAllowed && isOverForAll(app, contest, opened.problem);
  if (isInTime(window, at) || mayPractise || may(user, 'upload-at-any-time', contest)) return null;
  if (at < window.opensAt)
    return new Refusal(403, 'not-started', say('You can look at this problem, but not yet upload for it.'));
  const values = { contest: own(shownName(contest)), time: said.time(window.dueAt, contest.timeZone) };
  const byThen = say('An upload had to be complete by then.');
  if (window.dueAt < windowOf(contest, opened.contestant).dueAt)
    return new Refusal(403, 'problem-due', joined([say('This problem was due on {time}.', values), byThen]));
  const ended =
    contest.durationMinutes === null
      ? say('{contest} ended on {time}.', values)
      : say('{contest} ended on {time} for you.', values);
  return new Refusal(403, 'contest-over', joined([ended, byThen]));
}

// Each contest has its own limit, so the limiter only counts.
const uploadCounter = perApp(() => new RateLimiterMemory({ points: Number.MAX_SAFE_INTEGER, duration: 60 }));

const uploadsUnderWay = perApp(() => new Map<string, number>());

/** Slow uploads add up over the minutes, so those under way are limited as well as those begun. */
export async function refuseFlood(app: App, opened: OpenedProblem, upload: Upload, client: Client): Promise<void> {
  const { contest } = opened;
  const key = limitKeyOf(opened);
  refuseIfNoRoom(app.settings.dataFolder, Math.min(upload.declaredBytes, app.settings.limits.uploadBytes));
  const underWay = uploadsUnderWay(app);
  if ((underWay.get(key) ?? 0) >= contest.submissionsPerMinute) {
    throw new Refusal(
      429,
      'too-many-submissions',
      say('Too many uploads of yours are under way. Let them finish first.'),
    ).retryAfter(5);
  }
  underWay.set(key, (underWay.get(key) ?? 0) + 1);
  client.once('close', () => underWay.set(key, (underWay.get(key) ?? 1) - 1));

  const { consumedPoints, msBeforeNext } = await uploadCounter(app).consume(key);
  if (consumedPoints <= contest.submissionsPerMinute) return;
  const seconds = Math.ceil(msBeforeNext / 1000);
  const message = say(
    'You may upload {uploads, plural, one {once} other {# times}} a minute. Try again in {seconds} s.',
    { uploads: contest.submissionsPerMinute, seconds },
  );
  throw new Refusal(429, 'too-many-submissions', message).retryAfter(seconds);
}

/** Sending an input is a mistake, unless it happens to be the answer too. */
export async function refuseInputs(app: App, opened: OpenedProblem, outputs: GatheredOutput[]): Promise<void> {
  const { rules } = opened.revision;
  // Only the checker can tell. If it rejects the input, the worker makes that cost nothing.
  if (rules.checkers.length > 0) return;
  for (const { testCase, input, file } of outputs) {
    if (file.hash !== input.hash || file.size === 0) continue;
    const { comparison } = criteriaFor(rules, testCase.settings);
    // A mask may be slow on any text, so it runs only on a worker.
    if (comparison.masks.length > 0) continue;
    // Where verdicts are withheld, the refusal must not depend on the answer.
    const isBlind = testCase.kind === 'secret' && withholdsFromOwner(app, opened.contest, opened.problemId);
    if (isBlind && (comparison.mode === 'exact' || (comparison.mode === 'tokens' && !comparison.ignoreSpacing)))
      continue;
    const answer = isBlind ? null : answerFor(app, rules, testCase, input.hash);
    if (!isBlind && (!answer || (await filesMatch(app.blobs.pathOf(answer.hash), file.data, comparison)))) continue;
    const otherwise = isBlind && say('If that is just the same, add an empty line at its end.');
    throw new Refusal(
      400,
      'input-sent',
      joined([
        say('{file} is the input of {test}. Send what your program printed for it.', {
          file: own(file.name),
          test: testCase.name,
        }),
        otherwise,
      ]),
    );
  }
}

/** `fresh` are the outputs not sent before. Only they use up the cap, and `bytes` is what they and the source take. */
export function refuseOverAllowance(app: App, opened: OpenedProblem, fresh: GatheredOutput[], bytes: number): void {
  const limit = app.settings.limits.storedBytes;
  if ((opened.contestant?.storedBytes ?? 0) + bytes > limit) {
    const message = say('Your outputs in this contest would pass the limit of {limit}. Ask an admin.', {
      limit: said.bytes(limit),
    });
    throw new Refusal(413, 'storage-full', message);
  }
  const cap = outputCap(opened.contest, testSetFacts(app, opened.problem, opened.contest));
  if (cap === null) return;
  const usedUp = new Set(
    testRows(
      app,
      opened,
      fresh.map(({ testCase }) => testCase),
    ).flatMap(({ name, remaining }) => (remaining === 0 ? [name] : [])),
  );
  const over = fresh.find(({ testCase }) => usedUp.has(testCase.name))?.testCase.name;
  if (!over) return;
  const counting = {
    best: say('Your best one counts.'),
    last: say('Your last one counts.'),
    chosen: say('Your chosen one counts.'),
  };
  const message = joined([
    say('You have sent the {cap, plural, one {# output} other {# outputs}} allowed for {test}.', {
      cap,
      test: over,
    }),
    counting[countsOf(opened.contest, opened.problem)],
    say('Nothing of this upload was kept: send any other outputs without it.'),
  ]);
  throw new Refusal(429, 'no-outputs-left', message);
}

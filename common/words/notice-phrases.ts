import { adjustment, count, duration, points, time, verdict } from '../format.ts';
import type { Verdict } from '../verdict.ts';

const NAMES_LISTED = 5;

/** A few names, or else how many there are. */
export const namesOrCount = (names: string[]): string[] | number =>
  names.length > NAMES_LISTED ? names.length : names;

export const testCasesInWords = (tests: string[] | number): string =>
  typeof tests === 'number' ? `${tests} test cases` : tests.join(', ');

interface Instant {
  at: number;
  timeZone: string;
}

interface Rejudged {
  title: string;
  changed: number;
  first: { submissionId: number; test: string; before: Verdict; after: Verdict }[];
}

function rejudged({ title, changed, first }: Rejudged): string {
  const lines = first.map(({ submissionId, test, before, after }) => {
    const what = before === after ? 'its score has changed' : `${verdict(before)} is now ${verdict(after)}`;
    return `Submission ${submissionId}, ${test}: ${what}.`;
  });
  return [`${title} was judged again, which changed ${count(changed, 'result')} of yours.`, ...lines].join('\n');
}

interface AboutTests {
  title: string;
  tests: string[] | number;
}

interface NewPoints {
  title: string;
  changed: number;
  first: { test: string; before: number | null; after: number | null }[];
}

function newPoints({ title, changed, first }: NewPoints): string {
  const worth = (most: number | null): string => (most === null ? 'any score' : points(most));
  const each = first.map(({ test, before, after }) => `${test} from ${worth(before)} to ${worth(after)}`);
  const others = changed > first.length ? `, and ${changed - first.length} more` : '';
  return `${title}: the points have changed for ${each.join(', ')}${others}.`;
}

interface Moved {
  title: string;
  before: { solved: number; score: number; penalty: number; rejected: number };
  after: Moved['before'];
}

function standing({ solved, penalty, rejected }: Moved['before']): string {
  return solved
    ? `solved, with a penalty of ${penalty}`
    : `unsolved, with ${count(rejected, 'wrong try', 'wrong tries')}`;
}

function newScore({ title, before, after }: Moved): string {
  if (before.score !== after.score)
    return `Your score for ${title} was ${points(before.score)}, and is now ${points(after.score)}.`;
  return `Your score for ${title} is still ${points(after.score)}, but when you reached it, or whether it is solved, has changed.`;
}

interface Adjusted {
  title: string;
  score: number;
  penalty: number;
}

/** What the judge tells contestants of a change. */
export const NOTICE_PHRASES = {
  'new-start': ({ at, timeZone, hasStarted }: Instant & { hasStarted: boolean }) =>
    hasStarted ? `The start has moved to ${time(at, timeZone)}.` : `The contest now starts on ${time(at, timeZone)}.`,
  'problem-gone': ({ title }: { title: string }) => `${title} is taken out of the contest, and no longer counts.`,
  withdrawn: ({ at, timeZone }: Instant) => `A message of ${time(at, timeZone)} is withdrawn. Please disregard it.`,
  'question-closed': () => 'Your question was closed without a reply.',
  'set-aside': ({ submissionId, reason }: { submissionId: number; reason: string }) =>
    `Submission ${submissionId} is set aside, and counts for nothing. The reason: ${reason}`,
  'counts-again': ({ submissionId }: { submissionId: number }) => `Submission ${submissionId} counts again.`,
  adjusted: ({ title, reason, ...amounts }: Adjusted & { reason: string }) =>
    `${title}: your result is adjusted by ${adjustment(amounts)}. The reason: ${reason}`,
  'adjustment-taken-back': ({ title, ...amounts }: Adjusted) =>
    `${title}: the adjustment of ${adjustment(amounts)} is taken back.`,
  'no-longer-required': ({ title, test }: { title: string; test: string }) =>
    `${title}: solves from before the test case ${test} was added or edited stand again.`,
  'new-end': ({ at, timeZone, hasExtraTime }: Instant & { hasExtraTime: boolean }) =>
    `The contest now ends on ${time(at, timeZone)}.${hasExtraTime ? ' Any extra time of yours is added to that.' : ''}`,
  'extra-time': ({ ms }: { ms: number }) =>
    ms ? `You now have ${duration(ms)} of extra time.` : 'You no longer have extra time.',
  deadline: ({ at, timeZone }: Instant) => `Your deadline is ${time(at, timeZone)}.`,
  'made-late': ({ uploads }: { uploads: number }) =>
    `That leaves ${count(uploads, 'upload')} after the deadline, and so unranked.`,
  'inputs-changed': () => 'The inputs have changed. Download them again.',
  'new-inputs': ({ title, tests }: AboutTests) => `${title}: new or changed input for ${testCasesInWords(tests)}.`,
  'removed-tests': ({ title, tests }: AboutTests) =>
    `${title}: removed, and no longer counted: ${testCasesInWords(tests)}.`,
  'now-secret': ({ title, tests }: AboutTests) => `${title}: now secret, and counted: ${testCasesInWords(tests)}.`,
  'now-sample': ({ title, tests }: AboutTests) =>
    `${title}: now a sample, and no longer counted: ${testCasesInWords(tests)}.`,
  regrouped: ({ title, tests }: AboutTests) => `${title}: now scored in another group: ${testCasesInWords(tests)}.`,
  'new-points': newPoints,
  'new-score': newScore,
  'problem-due': ({ label, at, timeZone }: Instant & { label: string }) =>
    `For you, problem ${label} is now due on ${time(at, timeZone)}.`,
  'new-rules': () => 'The rules of this contest have changed. Its page says what they now are.',
  'new-field': ({ title }: { title: string }) =>
    `${title} has changed, so its best values and everybody's points are worked out afresh.`,
  'new-standing': ({ title, before, after }: Moved) =>
    `For you, ${title} was ${standing(before)}. It is now ${standing(after)}.`,
  'required-of-all': ({ title, test }: { title: string; test: string }) =>
    `${title}: everybody now needs an accepted output for the test case ${test}. Download its input again.`,
  'given-back': ({ title }: { title: string }) => `${title}: an attempt of yours is given back. It costs nothing.`,
  rejudged,
  'corrected-just-after': ({ submissionId }: { submissionId: number }) =>
    `The problem was corrected just after submission ${submissionId}, which is being judged again. Look at its verdict.`,
};

import { count, duration, time, verdict } from '../format.ts';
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

/** What the judge tells contestants of a change. */
export const NOTICE_PHRASES = {
  'new-end': ({ at, timeZone, hasExtraTime }: Instant & { hasExtraTime: boolean }) =>
    `The contest now ends on ${time(at, timeZone)}.${hasExtraTime ? ' Any extra time of yours is added to that.' : ''}`,
  'extra-time': ({ ms }: { ms: number }) =>
    ms ? `You now have ${duration(ms)} of extra time.` : 'You no longer have extra time.',
  deadline: ({ at, timeZone }: Instant) => `Your deadline is ${time(at, timeZone)}.`,
  'made-late': ({ uploads }: { uploads: number }) =>
    `That leaves ${count(uploads, 'upload')} after the deadline, and so unranked.`,
  'inputs-changed': () => 'The inputs have changed. Download them again.',
  'new-inputs': ({ title, tests }: { title: string; tests: string[] | number }) =>
    `${title}: new or changed input for ${testCasesInWords(tests)}.`,
  'required-of-all': ({ title, test }: { title: string; test: string }) =>
    `${title}: everybody now needs an accepted output for the test case ${test}. Download its input again.`,
  'given-back': ({ title }: { title: string }) => `${title}: an attempt of yours is given back. It costs nothing.`,
  rejudged,
  'corrected-just-after': ({ submissionId }: { submissionId: number }) =>
    `The problem was corrected just after submission ${submissionId}, which is being judged again. Look at its verdict.`,
};

import { duration } from '../format.ts';
import type { Verdict } from '../verdict.ts';
import { adjustment, andMore, earnedPoints, points, scoreDecimals, time, value, verdict } from './quantities.ts';
import { joined, own, say, type Text } from './say.ts';

const NAMES_LISTED = 5;

/** A few names, or else how many there are. */
export const namesOrCount = (names: string[]): string[] | number =>
  names.length > NAMES_LISTED ? names.length : names;

export const testCasesInWords = (tests: string[] | number): Text =>
  typeof tests === 'number'
    ? say('{tests, plural, one {# test case} other {# test cases}}', { tests })
    : tests.join(', ');

interface Instant {
  at: number;
  timeZone: string;
}

const when = ({ at, timeZone }: Instant): { time: Text } => ({ time: time(at, timeZone) });

interface Rejudged {
  title: string;
  changed: number;
  first: { submissionId: number; test: string; before: Verdict; after: Verdict }[];
}

function rejudged({ title, changed, first }: Rejudged): Text {
  const lines = first.map(({ submissionId: id, test, before, after }) =>
    before === after
      ? say('Submission {id}, {test}: its score has changed.', { id, test })
      : say('Submission {id}, {test}: {before} is now {after}.', {
          id,
          test,
          before: verdict(before),
          after: verdict(after),
        }),
  );
  const head = say(
    '{title} was judged again, which changed {changed, plural, one {# result} other {# results}} of yours.',
    { title: own(title), changed },
  );
  return joined([head, ...lines], '\n');
}

interface AboutTests {
  title: string;
  tests: string[] | number;
}

const about = ({ title, tests }: AboutTests): Record<string, Text> => ({
  title: own(title),
  tests: testCasesInWords(tests),
});

interface NewPoints {
  title: string;
  changed: number;
  first: { test: string; before: number | null; after: number | null }[];
}

function newPoints({ title, changed, first }: NewPoints): Text {
  const worth = (most: number | null): Text => (most === null ? say('any score') : points(most));
  const each = first.map(({ test, before, after }) =>
    say('{test} from {before} to {after}', { test, before: worth(before), after: worth(after) }),
  );
  const changes = andMore(joined(each, ', '), changed - first.length);
  return say('{title}: the points have changed for {changes}.', { title: own(title), changes });
}

interface Moved {
  title: string;
  before: { solved: number; score: number; penalty: number; rejected: number };
  after: Moved['before'];
}

function standing({ solved, penalty, rejected }: Moved['before']): Text {
  return solved
    ? say('solved, with a penalty of {penalty}', { penalty })
    : say('unsolved, with {rejected, plural, one {# wrong try} other {# wrong tries}}', { rejected });
}

function newScore({ title, before, after }: Moved): Text {
  const decimals = scoreDecimals([before.score, after.score]);
  const values = {
    title: own(title),
    before: earnedPoints(before.score, decimals),
    after: earnedPoints(after.score, decimals),
  };
  return before.score === after.score
    ? say(
        'Your score for {title} is still {after}, but when you reached it, or whether it is solved, has changed.',
        values,
      )
    : say('Your score for {title} was {before}, and is now {after}.', values);
}

interface Adjusted {
  title: string;
  score: number;
  penalty: number;
}

/** What the judge tells contestants of a change. */
export const NOTICE_PHRASES = {
  'new-start': (start: Instant & { hasStarted: boolean }) =>
    start.hasStarted
      ? say('The start has moved to {time}.', when(start))
      : say('The contest now starts on {time}.', when(start)),
  'problem-gone': ({ title }: { title: string }) =>
    say('{title} is taken out of the contest, and no longer counts.', { title: own(title) }),
  withdrawn: (sent: Instant & { text?: string }) =>
    sent.text
      ? say('The message of {time} is withdrawn: “{excerpt}”. Please disregard it.', {
          ...when(sent),
          excerpt: own(sent.text),
        })
      : say('A message of {time} is withdrawn. Please disregard it.', when(sent)),
  'question-closed': () => say('Your question was closed without a reply.'),
  'set-aside': ({ submissionId: id, reason }: { submissionId: number; reason: string }) =>
    say('Submission {id} is set aside, and counts for nothing. The reason: {reason}', { id, reason: own(reason) }),
  'counts-again': ({ submissionId: id }: { submissionId: number }) => say('Submission {id} counts again.', { id }),
  adjusted: ({ title, reason, ...amounts }: Adjusted & { reason: string }) =>
    say('{title}: your result is adjusted by {amount}. The reason: {reason}', {
      title: own(title),
      amount: adjustment(amounts),
      reason: own(reason),
    }),
  'adjustment-taken-back': ({ title, ...amounts }: Adjusted) =>
    say('{title}: the adjustment of {amount} is taken back.', { title: own(title), amount: adjustment(amounts) }),
  'no-longer-required': ({ title, test }: { title: string; test: string }) =>
    say('{title}: solves from before the test case {test} was added or edited stand again.', {
      title: own(title),
      test,
    }),
  'new-end': (end: Instant & { hasExtraTime: boolean }) =>
    joined([
      say('The contest now ends on {time}.', when(end)),
      end.hasExtraTime && say('Any extra time of yours is added to that.'),
    ]),
  'extra-time': ({ ms }: { ms: number }) =>
    ms
      ? say('You now have {duration} of extra time.', { duration: duration(ms) })
      : say('You no longer have extra time.'),
  deadline: (deadline: Instant) => say('Your deadline is {time}.', when(deadline)),
  'made-late': ({ uploads }: { uploads: number }) =>
    say('That leaves {uploads, plural, one {# upload} other {# uploads}} after the deadline, and so unranked.', {
      uploads,
    }),
  'inputs-changed': () => say('The inputs have changed. Download them again.'),
  'new-inputs': (news: AboutTests) => say('{title}: new or changed input for {tests}.', about(news)),
  'removed-tests': (news: AboutTests) => say('{title}: removed, and no longer counted: {tests}.', about(news)),
  'now-secret': (news: AboutTests) => say('{title}: now secret, and counted: {tests}.', about(news)),
  'now-sample': (news: AboutTests) => say('{title}: now a sample, and no longer counted: {tests}.', about(news)),
  regrouped: (news: AboutTests) => say('{title}: now scored in another group: {tests}.', about(news)),
  'new-points': newPoints,
  'new-score': newScore,
  'problem-due': (due: Instant & { label: string }) =>
    say('For you, problem {label} is now due on {time}.', { label: due.label, ...when(due) }),
  'new-opening': (opening: Instant & { label: string }) =>
    say('The opening of problem {label} has moved to {time}.', { label: opening.label, ...when(opening) }),
  'new-due-time': ({ label, at, timeZone }: { label: string; at: number | null; timeZone: string }) =>
    at === null
      ? say('Problem {label} no longer has a due time of its own.', { label })
      : say('Problem {label} is now due on {time}. Any extension of yours is added to that.', {
          label,
          ...when({ at, timeZone }),
        }),
  'new-results': () => say('The results have been worked out again. Each problem’s page shows yours.'),
  'new-rules': () => say('The rules of this contest have changed. Its page says what they now are.'),
  'new-field': ({ title }: { title: string }) =>
    say("{title} has changed, so its best values and everybody's points are worked out afresh.", { title: own(title) }),
  'new-standing': ({ title, before, after }: Moved) =>
    say('For you, {title} was {before}. It is now {after}.', {
      title: own(title),
      before: standing(before),
      after: standing(after),
    }),
  'new-value': ({ title, before, after }: { title: string; before: number | null; after: number | null }) =>
    say('For you, {title} was {before}. It is now {after}.', {
      title: own(title),
      before: before === null ? '–' : value(before),
      after: after === null ? '–' : value(after),
    }),
  'required-of-all': ({ title, test }: { title: string; test: string }) =>
    say('{title}: everybody now needs an accepted output for the test case {test}. Download its input again.', {
      title: own(title),
      test,
    }),
  'given-back': ({ title }: { title: string }) =>
    say('{title}: an attempt of yours is given back. It costs nothing.', { title: own(title) }),
  rejudged,
  'corrected-just-after': ({ submissionId: id }: { submissionId: number }) =>
    say('The problem was corrected just after submission {id}, which is being judged again. Look at its verdict.', {
      id,
    }),
};

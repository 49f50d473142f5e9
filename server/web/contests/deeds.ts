import { time } from '../../../common/format.ts';
import type { App } from '../../base/app.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { problemsOf } from '../../domain/contests/contests.ts';
import type { Deed, Snapshot } from '../http/deeds.ts';
import { yesOrNo } from '../http/deeds.ts';
import { namedContest, namedContestant } from '../http/named.ts';
import type { AnyCall } from '../http/route.ts';

export function settingsOf(app: App, contest: Contest): Snapshot {
  const { startAt, endAt, freezeAt, timeZone } = contest;
  const at = (instant: number | null): string => (instant === null ? '' : time(instant, timeZone));
  const problems = problemsOf(app, contest).map(
    ({ label, slug, weight }) => `${label} ${slug}${weight === 1 ? '' : ` × ${weight}`}`,
  );
  return {
    Name: contest.name,
    Start: at(startAt),
    End: at(endAt),
    Freeze: at(freezeAt),
    'Time zone': timeZone,
    Ranking: contest.rule,
    Entry: contest.entry,
    Feedback: contest.feedback,
    'Uploads a minute': `${contest.submissionsPerMinute}`,
    'Outputs per test case': `${contest.outputsPerTestCase ?? 'no cap'}`,
    'What counts': `the ${contest.counts} ${contest.wholeSubmissions ? 'submission' : 'output'}`,
    'Personal inputs': yesOrNo(contest.personalInputs),
    'Ask for the source file': yesOrNo(contest.sourceRequired),
    Problems: problems.join(', '),
  };
}

const lookingAt =
  (look: (app: App, contest: Contest) => Snapshot) =>
  (call: AnyCall): (() => Snapshot) =>
  () =>
    look(call.app, namedContest(call));

const settings = lookingAt(settingsOf);

const results = lookingAt((_app, { thawedAt, answersPublished, practiceAllowed }) => ({
  Thawed: yesOrNo(thawedAt),
  'Answers published': yesOrNo(answersPublished),
  'Practice allowed': yesOrNo(practiceAllowed),
}));

const entry = (call: AnyCall) => (): Snapshot => {
  const { hidden, extraTime } = namedContestant(call);
  return { Hidden: yesOrNo(hidden), 'Extra minutes': `${extraTime / 60_000}` };
};

export const contestDeeds = {
  create: { words: 'created a contest' },
  change: { words: 'changed the contest :contest', subject: settings },
  extend: { words: 'extended the contest :contest', subject: settings },
  start: { words: 'started the contest :contest', subject: settings },
  end: { words: 'ended the contest :contest', subject: settings },
  delete: { words: 'deleted the contest :contest', subject: settings },
  openResults: { words: 'changed what is open of the contest :contest', subject: results },
  enter: { words: 'entered accounts in the contest :contest' },
  changeEntry: { words: 'changed the entry of :username in the contest :contest', subject: entry },
  remove: { words: 'removed :username from the contest :contest' },
  adjust: { words: 'adjusted a result of :username in the contest :contest' },
  takeBackAdjustment: { words: 'took back an adjustment for :username in the contest :contest' },
} satisfies Record<string, Deed>;

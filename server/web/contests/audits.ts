import { time } from '../../../common/format.ts';
import type { App } from '../../base/app.ts';
import { type Contest, problemsOf } from '../../domain/contests/contests.ts';
import { fieldsOf } from '../../domain/contests/stored-settings.ts';
import { type AuditAction, type Snapshot, type SnapshotUse, yesOrNo } from '../http/audits.ts';
import { namedContest, namedContestant } from '../http/named.ts';
import type { AnyCall } from '../http/route.ts';
import { lateInWords } from './late-policy-text.ts';
import { SETTING_FIELDS, type SettingField } from './setting-fields.ts';

export function settingsOf(app: App, contest: Contest, use: SnapshotUse): Snapshot {
  const fields = fieldsOf(app, contest);
  const { timeZone } = contest;
  const shownZone = use === 'form' ? timeZone : undefined;
  const at = (instant: string | null | undefined): string => (instant ? time(Date.parse(instant), shownZone) : '');
  const problems = fields.problems.map(({ label, slug, weight, opensAt, dueAt, verdicts, after = [], sameInputsAs }) =>
    [
      label,
      slug,
      weight !== 1 && `× ${weight}`,
      opensAt && `from ${at(opensAt)}`,
      dueAt && `due ${at(dueAt)}`,
      verdicts,
      after.length > 0 && `after ${after.join(' ')}`,
      sameInputsAs && `with the inputs of ${sameInputsAs}`,
    ]
      .filter(Boolean)
      .join(' '),
  );
  const worded = ({ name, type, options }: SettingField): string => {
    if (type === 'checkbox') return yesOrNo(fields[name]);
    if (name === 'freeze') return at(fields.freeze);
    if (name === 'late') return lateInWords(contest.late);
    return `${fields[name] ?? options?.find(([value]) => value === '')?.[1] ?? ''}`;
  };
  return {
    Name: contest.name,
    Start: at(fields.start),
    End: at(fields.end),
    'Time zone': timeZone,
    ...Object.fromEntries(SETTING_FIELDS.map((field) => [field.label.replace(' (optional)', ''), worded(field)])),
    'Personal inputs': yesOrNo(contest.personalInputs),
    Problems: problems.join(', '),
  };
}

const lookingAt =
  (look: (app: App, contest: Contest, use: SnapshotUse) => Snapshot) =>
  (call: AnyCall, use: SnapshotUse): (() => Snapshot) =>
  () =>
    look(call.app, namedContest(call), use);

const settings = lookingAt(settingsOf);

const results = lookingAt((_app, { thawedAt, answersPublished, practiceAllowed }) => ({
  Thawed: yesOrNo(thawedAt),
  'Answers published': yesOrNo(answersPublished),
  'Practice allowed': yesOrNo(practiceAllowed),
}));

const awards = lookingAt((_app, contest) => {
  const { gold = 0, silver = 0, bronze = 0, firstToSolve, bestOfGroup } = contest.awards;
  return {
    Medals: `${gold}, ${silver}, ${bronze}`,
    'First to solve': yesOrNo(firstToSolve),
    'Best of each group': yesOrNo(bestOfGroup),
  };
});

const entry = (call: AnyCall) => (): Snapshot => {
  const contestant = namedContestant(call);
  const { hidden, extraTime, group, teamCode, name } = contestant;
  const minutes = contestant.extensions;
  const extended = problemsOf(call.app, namedContest(call)).filter(({ id }) => minutes[id]);
  const Extensions = extended.map(({ id, label }) => `${label} by ${minutes[id]} minutes`).join(', ');
  return {
    Hidden: yesOrNo(hidden),
    'Extra minutes': `${extraTime / 60_000}`,
    Group: group,
    Team: teamCode ? name : '',
    Extensions,
  };
};

export const contestAudits = {
  create: { words: 'created a contest' },
  change: { words: 'changed the contest :contest', subject: settings },
  picture: {
    words: 'changed the picture of the contest :contest',
    subject: lookingAt((_app, { pictureHash }) => ({ Picture: { opaque: pictureHash ?? '' } })),
  },
  copy: { words: 'copied the contest :contest' },
  extend: { words: 'extended the contest :contest', subject: settings },
  start: { words: 'started the contest :contest', subject: settings },
  end: { words: 'ended the contest :contest', subject: settings },
  delete: { words: 'deleted the contest :contest', subject: settings },
  openResults: { words: 'changed what is open of the contest :contest', subject: results },
  dismissCorrections: { words: 'dismissed the notice of corrected results in the contest :contest' },
  setAwards: { words: 'set the awards of the contest :contest', subject: awards },
  enter: { words: 'entered accounts in the contest :contest' },
  changeEntry: { words: 'changed the entry of :username in the contest :contest', subject: entry },
  remove: { words: 'removed :username from the contest :contest' },
  adjust: { words: 'adjusted a result of :username in the contest :contest' },
  takeBackAdjustment: { words: 'took back an adjustment for :username in the contest :contest' },
} satisfies Record<string, AuditAction>;

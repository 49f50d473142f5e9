// Between the words that set up a contest, and its row.

import type { App } from '../../base/app.ts';
import { withoutUndefined } from '../../base/fields.ts';
import type { ContestFields } from './contest-fields.ts';
import { type Contest, prerequisitesOf, problemsOf } from './contests.ts';
import { latePolicyOf } from './late-policy.ts';

const PLAIN = [
  'name',
  'format',
  'description',
  'rule',
  'timeZone',
  'entry',
  'feedback',
  'submissionsPerMinute',
  'submissionsPerDay',
  'counts',
  'penaltyMinutes',
  'tieBreak',
  'verdicts',
  'scoreboard',
  'durationMinutes',
  'teamSize',
] as const;
const FLAGS = ['wholeSubmissions', 'personalInputs', 'sourceRequired', 'aliases', 'unlisted'] as const;

export type Times = Pick<Contest, 'startAt' | 'endAt' | 'freezeAt'>;

export const isoOrNull = (at: number | null): string | null => (at === null ? null : new Date(at).toISOString());

export const waitsOf = ({ wrongWaitSeconds }: Contest): number[] => JSON.parse(wrongWaitSeconds);

export function fieldsOf(app: App, contest: Contest): ContestFields {
  const waits = waitsOf(contest);
  return {
    slug: contest.slug,
    ...(Object.fromEntries(PLAIN.map((field) => [field, contest[field]])) as Pick<Contest, (typeof PLAIN)[number]>),
    ...Object.fromEntries(FLAGS.map((flag) => [flag, contest[flag] === 1])),
    start: isoOrNull(contest.startAt) as string,
    end: isoOrNull(contest.endAt),
    freeze: isoOrNull(contest.freezeAt),
    outputsPerTestCase: contest.hasDefaultCap ? 'default' : contest.outputsPerTestCase,
    wrongWaitSeconds: waits.length > 0 ? waits : null,
    late: contest.late === '[]' ? null : latePolicyOf(contest),
    problems: problemsOf(app, contest).map((problem) => {
      const { slug, label, weight, opensAt, verdicts, sameInputsAs } = problem;
      return {
        slug,
        label,
        weight,
        opensAt: isoOrNull(opensAt),
        dueAt: isoOrNull(problem.dueAt),
        verdicts,
        after: prerequisitesOf(problem),
        sameInputsAs,
      };
    }),
  };
}

/** What is left out stays as it is. */
export function storeSettings({ db }: App, id: number, fields: ContestFields, times: Times): void {
  const listed = (list: unknown[] | null | undefined): string | undefined =>
    list === undefined ? list : JSON.stringify(list ?? []);
  const cap = fields.outputsPerTestCase;
  const values = withoutUndefined({
    ...times,
    ...Object.fromEntries(PLAIN.map((field) => [field, fields[field]])),
    ...Object.fromEntries(FLAGS.map((flag) => [flag, fields[flag] === undefined ? undefined : Number(fields[flag])])),
    outputsPerTestCase: cap === 'default' ? null : cap,
    hasDefaultCap: cap === undefined ? cap : Number(cap === 'default'),
    wrongWaitSeconds: listed(fields.wrongWaitSeconds),
    late: listed(fields.late),
  });
  const columnOf = (field: string): string => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  const assignments = Object.keys(values).map((field) => `${columnOf(field)} = @${field}`);
  db.run(`UPDATE contests SET ${assignments.join(', ')} WHERE id = @id`, { ...values, id });
}

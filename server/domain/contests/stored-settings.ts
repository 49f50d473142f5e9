// Converts a stored contest to the fields that set it up, and stores such fields.

import type { App } from '../../base/app.ts';
import type { ContestFields } from './contest-fields.ts';
import { type Contest, problemsOf } from './contests.ts';
import { columnsOf } from './setting-columns.ts';
import { ALL_SETTINGS, type SettingName } from './settings.ts';

export type Times = Pick<Contest, 'startAt' | 'endAt' | 'freezeAt'>;

export const isoOrNull = (at: number | null): string | null => (at === null ? null : new Date(at).toISOString());

export function fieldsOf(app: App, contest: Contest): ContestFields {
  const settings = ALL_SETTINGS.map(({ name }) => {
    const value = contest[name];
    return [name, Array.isArray(value) && value.length === 0 ? null : value];
  });
  return {
    slug: contest.slug,
    ...(Object.fromEntries(settings) as Pick<ContestFields, SettingName>),
    start: isoOrNull(contest.startAt) as string,
    end: isoOrNull(contest.endAt),
    freeze: isoOrNull(contest.freezeAt),
    problems: problemsOf(app, contest).map((problem) => {
      const { slug, label, weight, opensAt, verdicts, sameInputsAs } = problem;
      return {
        slug,
        label,
        weight,
        opensAt: isoOrNull(opensAt),
        dueAt: isoOrNull(problem.dueAt),
        verdicts,
        after: problem.follows,
        sameInputsAs,
      };
    }),
  };
}

/** What is left out stays as it is. */
export function storeSettings({ db }: App, id: number, fields: ContestFields, times: Times): void {
  const values = { start_at: times.startAt, end_at: times.endAt, freeze_at: times.freezeAt, ...columnsOf(fields) };
  const assignments = Object.keys(values).map((column) => `${column} = @${column}`);
  db.run(`UPDATE contests SET ${assignments.join(', ')} WHERE id = @id`, { ...values, id });
}

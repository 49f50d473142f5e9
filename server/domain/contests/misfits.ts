import { invalid, type Refusal } from '../../base/refusal.ts';
// Settings that cannot go together, whatever the rule.
import type { ContestFields, ProblemChoice } from './contest-fields.ts';

export const isWithheld = (fields: ContestFields, { verdicts }: ProblemChoice): boolean =>
  (verdicts ?? fields.verdicts) === 'after-end';

function needsEnd(fields: ContestFields): string | null {
  if (fields.verdicts === 'after-end' || fields.problems.some((problem) => isWithheld(fields, problem)))
    return 'Withheld verdicts are released after the end.';
  if (fields.durationMinutes) return 'With own clocks, the scoreboard opens after the end.';
  return fields.counts === 'chosen' ? 'Chosen submissions count from the end.' : null;
}

function stageFault(fields: ContestFields, { slug, after, sameInputsAs }: ProblemChoice): string | null {
  const find = (name: string): ProblemChoice | undefined => fields.problems.find((one) => one.slug === name);
  const stranger = [after ?? [], sameInputsAs ?? []].flat().find((name) => name === slug || !find(name));
  if (stranger) return `${slug} cannot follow ${stranger}, which is not another problem of this contest.`;
  const withheld = after?.find((name) => isWithheld(fields, find(name) as ProblemChoice));
  if (withheld) return `${slug} cannot open after ${withheld}: that would tell of a withheld verdict.`;
  const further = sameInputsAs && find(sameInputsAs)?.sameInputsAs;
  if (further) return `${sameInputsAs} takes its inputs from ${further}. Let ${slug} do so too.`;
  // A set's iterator visits what is added meanwhile.
  const earlier = new Set(after);
  for (const name of earlier) for (const next of find(name)?.after ?? []) earlier.add(next);
  return earlier.has(slug) ? `${slug} would wait for problems that wait for it, and never open.` : null;
}

export function misfitOf(fields: ContestFields): Refusal | null {
  const why = fields.end === null && needsEnd(fields);
  if (why) return invalid(`${why} Give the contest one.`).at('end');
  const fault = fields.problems.map((problem) => stageFault(fields, problem)).find(Boolean);
  return fault ? invalid(fault).at('problems') : null;
}

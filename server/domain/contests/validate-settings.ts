import { invalid, type Refusal } from '../../base/refusal.ts';
// Settings that cannot go together, whatever the rule.
import { type ContestFields, ownTimeZone, type ProblemChoice, readInstant } from './contest-fields.ts';

export const isWithheld = (fields: ContestFields, { verdicts }: ProblemChoice): boolean =>
  (verdicts ?? fields.verdicts) === 'after-end';

function needsEnd(fields: ContestFields): string | null {
  if (fields.verdicts === 'after-end' || fields.problems.some((problem) => isWithheld(fields, problem)))
    return 'Withheld verdicts are released after the end.';
  if (fields.durationMinutes) return 'With own clocks, the scoreboard opens after the end.';
  return fields.counts === 'chosen' ? 'Chosen submissions count from the end.' : null;
}

/** Whether it may open while the other is still locked. */
function canOpenBefore(fields: ContestFields, one: ProblemChoice, other: ProblemChoice): boolean {
  const opening = ({ opensAt }: ProblemChoice): number =>
    readInstant(opensAt ?? fields.start, fields.timeZone ?? ownTimeZone(), 'opening');
  if (one.after?.includes(other.slug)) return false;
  return opening(one) < opening(other) || (other.after ?? []).some((name) => !one.after?.includes(name));
}

function stageFault(fields: ContestFields, problem: ProblemChoice): string | null {
  const { slug, after, sameInputsAs } = problem;
  const find = (name: string): ProblemChoice | undefined => fields.problems.find((one) => one.slug === name);
  const stranger = [after ?? [], sameInputsAs ?? []].flat().find((name) => name === slug || !find(name));
  if (stranger)
    return `${slug} cannot follow ${stranger}, which is not another problem of this contest. Use its short name.`;
  if (after?.length && fields.freeze)
    return `${slug} cannot open after another problem in a contest with a freeze: an upload for it would tell of a frozen verdict.`;
  if (sameInputsAs && canOpenBefore(fields, problem, find(sameInputsAs) as ProblemChoice))
    return `${slug} would give out the inputs of ${sameInputsAs} before that opens. Let it follow ${sameInputsAs}.`;
  const withheld = after?.find((name) => isWithheld(fields, find(name) as ProblemChoice));
  if (withheld) return `${slug} cannot open after ${withheld}: that would tell of a withheld verdict.`;
  const further = sameInputsAs && find(sameInputsAs)?.sameInputsAs;
  if (further) return `${sameInputsAs} takes its inputs from ${further}. Let ${slug} do so too.`;
  // A set's iterator visits what is added meanwhile.
  const earlier = new Set(after);
  for (const name of earlier) for (const next of find(name)?.after ?? []) earlier.add(next);
  return earlier.has(slug) ? `${slug} would wait for problems that wait for it, and never open.` : null;
}

export function validateSettings(fields: ContestFields): Refusal | null {
  const why = fields.end === null && needsEnd(fields);
  if (why) return invalid(`${why} Give the contest one.`).at('end');
  const fault = fields.problems.map((problem) => stageFault(fields, problem)).find(Boolean);
  return fault ? invalid(fault).at('problems') : null;
}

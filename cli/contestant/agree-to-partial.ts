import { count } from '../../common/format.ts';
import { confirm } from '../confirm.ts';
import { Declined } from '../errors.ts';
import type { ChosenProblem, OfferedTest } from './chosen-problem.ts';

/** A test case needs no more outputs once it is solved for good or takes no more, unless an upload replaces them all. */
const isOpen = ({ countsAsWhole, objective }: ChosenProblem, { solved, remaining }: OfferedTest): boolean =>
  Boolean(countsAsWhole) || (remaining !== 0 && (Boolean(objective) || !solved));

/** An upload that lacks outputs is sent unasked only where that costs nothing. `sent` names its test cases. */
export async function agreeToPartial(
  problem: ChosenProblem,
  sent: string[],
  { yes }: { yes?: boolean },
): Promise<void> {
  const { costOfPartial, countsAsWhole, tests } = problem;
  const names = new Set(sent);
  const secrets = tests.filter(({ kind }) => kind === 'secret');
  const present = secrets.filter(({ name }) => names.has(name)).length;
  const missing = secrets.filter((test) => !names.has(test.name) && isOpen(problem, test)).length;
  if (present === 0 || missing === 0 || !costOfPartial || yes) return;
  const warning = [
    `Only ${present} of ${count(present + missing, 'output')} ${present === 1 ? 'is' : 'are'} there.`,
    ...(countsAsWhole ? ['A submission counts as a whole, so the others will count as missing.'] : []),
    costOfPartial,
  ].join(' ');
  if (await confirm(`${warning} Send them?`)) return;
  throw new Declined(
    `${process.stdin.isTTY ? '' : `${warning} `}Nothing was sent. To send the saved outputs unasked, use "linejudge submit" with --yes.`,
  );
}

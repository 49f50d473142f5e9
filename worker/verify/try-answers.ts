import { readStart } from '../../common/text/read-start.ts';
import { isValid } from '../../common/verdict.ts';
import { someOf } from '../../common/verify/some-of.ts';
import { assess } from '../handlers/assess.ts';
import type { Bench, ReadyCase } from './bench.ts';
import { placeOfCase } from './findings.ts';

const NEVER_TRIED =
  'It could not be tried on a valid output, so it may reject every upload: there is no reference solver, and no ' +
  "supplied answer that it accepts. Add a solver, or supply a valid output as one test case's answer.";

/** Without a reference solver, only a supplied answer can show that the checker accepts anything. */
export async function tryAnswersOnChecker({ workshop, task, findings }: Bench, cases: ReadyCase[]): Promise<void> {
  const place = cases[0]?.criteria.checkers.map(({ program }) => program.path).join(', ');
  if (task.solver || !place) return;
  const rejected: string[] = [];
  let acceptsOne = false;
  for (const { name, criteria, against } of cases) {
    // An empty answer only holds the place of one that the checker never reads.
    if (!against.answer || (await readStart(await workshop.blobs.locate(against.answer))) === '') continue;
    const assessment = await findings.attempt(placeOfCase(name), assess(workshop, criteria, against, against.answer));
    // A checker that hangs would take long to try on them all.
    if (!assessment) return;
    if (isValid(assessment.verdict)) acceptsOne = true;
    else rejected.push(name);
  }
  if (!acceptsOne) findings.fault(place, NEVER_TRIED);
  else if (rejected.length > 0) findings.warn(place, `It does not accept the supplied answer to ${someOf(rejected)}.`);
}

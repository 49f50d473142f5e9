import { contentOf, leftOutOfExport } from '../../domain/authoring/problem-content.ts';
import { sendZip } from '../http/downloads.ts';
import { namedProblem } from '../http/named.ts';
import type { Call } from '../http/route.ts';

export async function sendPackage(call: Call): Promise<void> {
  const { packageEntries } = await import('../../domain/packages/export-package.ts');
  await sendZip(call, `${call.param('problem')}.zip`, () => {
    const problem = namedProblem(call);
    const entries = packageEntries(problem.slug, contentOf(call.app, problem));
    const leftOut = leftOutOfExport(call.app, problem.id);
    return leftOut ? entries.set(`${problem.slug}/LEFT-OUT.txt`, `${leftOut}\n`) : entries;
  });
}

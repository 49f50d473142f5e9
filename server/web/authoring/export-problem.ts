import { contentOf, leftOutOfExport } from '../../domain/authoring/problem-content.ts';
import { namedProblem } from '../http/named.ts';
import type { Call } from '../http/route.ts';
import { sendZip } from '../http/send-files.ts';

export async function sendPackage(call: Call): Promise<void> {
  const { packageEntries } = await import('../../domain/packages/export-package.ts');
  const problem = namedProblem(call);
  const entries = packageEntries(problem.slug, contentOf(call.app, problem));
  const leftOut = leftOutOfExport(call.app, problem.id);
  if (leftOut) entries.set(`${problem.slug}/LEFT-OUT.txt`, `${leftOut}\n`);
  await sendZip(call, `${problem.slug}.zip`, entries);
}

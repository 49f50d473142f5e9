import type { Call } from '../http/route.ts';
import { sendZip } from '../http/send-files.ts';
import { problemNamed } from '../problems/problems.ts';
import { contentOf } from './problem-content.ts';

export async function sendPackage(call: Call): Promise<void> {
  const { packageEntries } = await import('../packages/export-package.ts');
  const problem = problemNamed(call.judge, call.param('problem'));
  await sendZip(call, `${problem.slug}.zip`, packageEntries(problem.slug, contentOf(call.judge, problem)));
}

import { contentOf } from '../../domain/authoring/problem-content.ts';
import { problemNamed } from '../../domain/problems/problems.ts';
import type { Call } from '../http/route.ts';
import { sendZip } from '../http/send-files.ts';

export async function sendPackage(call: Call): Promise<void> {
  const { packageEntries } = await import('../../domain/packages/export-package.ts');
  const problem = problemNamed(call.app, call.param('problem'));
  await sendZip(call, `${problem.slug}.zip`, packageEntries(problem.slug, contentOf(call.app, problem)));
}

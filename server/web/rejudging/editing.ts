import type { App } from '../../base/app.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import type { Draft } from '../../domain/rejudging/drafts.ts';
import { openDraft, stillOpen } from '../../domain/rejudging/drafts.ts';
import type { Progress } from '../../domain/rejudging/progress.ts';
import { progressOf } from '../../domain/rejudging/progress.ts';
import { settle } from '../../domain/rejudging/settle-draft.ts';
import { namedId, namedProblem } from '../http/named.ts';
import { redirect } from '../http/render.ts';
import type { Call } from '../http/route.ts';

/** What every admin page of one problem shows at its head. */
export function editing(app: App, problem: Problem): { problem: Problem; draft: Progress | null; busy: boolean } {
  const open = openDraft(app, problem.id);
  const draft = open ? progressOf(app, open) : null;
  return { problem, draft, busy: draft?.state === 'preparing' || draft?.state === 'judging' };
}

export const namedDraft = (call: Call): Draft => stillOpen(call.app, namedProblem(call).id, namedId(call));

/** Says `done` only of an edit that has taken effect. Otherwise the page tells of the draft. */
export async function afterEdit(call: Call, { id, slug }: Problem, done: string): Promise<void> {
  await settle(call.app, id);
  redirect(call, `/admin/problems/${slug}`, openDraft(call.app, id) ? undefined : done);
}

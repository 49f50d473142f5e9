import { count } from '../../../common/format.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { type Applied, type Approval, applyDraft } from '../../domain/rejudging/apply-draft.ts';
import { draftInWords } from '../../domain/rejudging/describe-draft.ts';
import { type Draft, openDraft, stillOpen } from '../../domain/rejudging/drafts.ts';
import { discardDraft } from '../../domain/rejudging/seal-draft.ts';
import { settle } from '../../domain/rejudging/settle-draft.ts';
import { addAuditDetails } from '../http/audits.ts';
import { actorOf } from '../http/caller.ts';
import type { Outcome } from '../http/forms/admin-form.ts';
import { namedId, namedProblem } from '../http/named.ts';
import type { Call } from '../http/route.ts';

export const namedDraft = (call: Call): Draft => stillOpen(call.app, namedProblem(call).id, namedId(call));

export async function applyNamedDraft(call: Call, approval: Approval): Promise<Applied & { isFinished: boolean }> {
  const draft = namedDraft(call);
  const description = draftInWords(call.app, draft);
  addAuditDetails(call, description);
  const applied = await applyDraft(call.app, actorOf(call), draft, approval);
  addAuditDetails(call, description, `${count(applied.changed, 'result')} changed`);
  return { ...applied, isFinished: await applied.reachesAll };
}

export const discardNamedDraft = (call: Call): void => discardDraft(call.app, namedDraft(call));

/** The notice `done` is shown only if the edit has taken effect. Otherwise the page's draft bar says how it stands. */
export async function afterEdit(call: Call, { id, slug }: Problem, done: string): Promise<Outcome> {
  await settle(call.app, id);
  return { to: `/admin/problems/${slug}`, notice: openDraft(call.app, id) ? undefined : done };
}

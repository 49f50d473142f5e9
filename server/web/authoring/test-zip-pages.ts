import { z } from 'zod';
import { count } from '../../../common/format.ts';
import { blankOr, parse, wholeNumber } from '../../base/fields.ts';
import { staffAsker } from '../../base/parsing/run-parser.ts';
import { addZip } from '../../domain/authoring/test-zips/add-zip.ts';
import { correctionFields } from '../../domain/authoring/test-zips/corrections.ts';
import {
  correctZip,
  forgetZip,
  type PendingZip,
  pendingZip,
  receiveTestZip,
  reviewZip,
} from '../../domain/authoring/test-zips/pending-zips.ts';
import { type AuditAction, addAuditDetails } from '../http/audits.ts';
import { actorOf } from '../http/caller.ts';
import { adminForm, type Outcome } from '../http/forms/admin-form.ts';
import { namedProblem } from '../http/named.ts';
import { render } from '../http/render.ts';
import type { AnyCall, Call, Route } from '../http/route.ts';
import { staffUpload } from '../http/staff-upload.ts';
import { problemHome } from '../rejudging/heading-view.ts';
import { testZipView, zipAddress } from './test-zip-view.ts';

const ZIPS = '/admin/problems/:problem/test-archive';

const namedZip = (call: AnyCall): PendingZip => pendingZip(call.app, namedProblem(call), call.param('id'));
const addressOf = (call: Call, zip: PendingZip): string => zipAddress(namedProblem(call), zip);

const zipAudits = {
  send: { words: 'sent a zip of test cases for :problem' },
  review: {
    words: 'reviewed a zip of test cases for :problem',
    subject: (call) => () => ({ 'How the zip is read': { opaque: String(namedZip(call).version) } }),
  },
  cancel: { words: 'cancelled a zip of test cases for :problem' },
} satisfies Record<string, AuditAction>;

async function showZip(call: Call): Promise<void> {
  const problem = namedProblem(call);
  const zip = namedZip(call);
  const reviewed = await reviewZip(call.app, staffAsker(call.user, call.response), zip);
  render(call, 'admin/test-zip', testZipView(call, problem, zip, reviewed));
}

const reviewFields = correctionFields.extend({
  action: z.enum(['add', 'correct']).optional(),
  /** The page that the form was on, and the one that its button asks for. */
  from: wholeNumber(1, 1e6).default(1),
  page: blankOr(wholeNumber(1, 1e6)),
});

/** Gathers each row's `role-N` and `test-N`. */
function filesIn(body: Record<string, unknown>): Record<string, unknown> {
  const places = Object.keys(body).flatMap((name) => /^role-(\d+)$/.exec(name)?.[1] ?? []);
  return Object.fromEntries(places.map((at) => [at, { role: body[`role-${at}`], test: body[`test-${at}`] }]));
}

/** Every button saves the page's corrections. The zip is added only if there were none, so the setter has seen the result. */
async function review(call: Call): Promise<Outcome> {
  const zip = namedZip(call);
  const { body } = call.request;
  const { action, from, page = from, ...corrections } = parse(reviewFields, { ...body, files: filesIn(body) });
  const changed = await correctZip(call.app, staffAsker(call.user, call.response), zip, corrections);
  if (action === 'add' && changed === 0 && !corrections.inputs) {
    const notice = await addZip(call.app, namedProblem(call), actorOf(call), call.response, zip);
    addAuditDetails(call, `${zip.archive.name}: ${notice}`);
    return { to: problemHome(namedProblem(call)), notice };
  }
  const done = `${count(changed, 'file')} corrected.`;
  addAuditDetails(call, `${zip.archive.name}: ${done}`);
  const unchanged = action ? 'Nothing was changed.' : undefined;
  const notice = changed > 0 ? `${done} Nothing is added yet: check the reading, and then add it.` : unchanged;
  return { to: `${addressOf(call, zip)}?page=${page}`, notice };
}

export const testZipPages: Route[] = [
  adminForm(ZIPS, 'problem-owner', zipAudits.send, async (call) => ({
    to: addressOf(call, await receiveTestZip(call.app, namedProblem(call), call.user, staffUpload(call))),
  })),
  { method: 'get', path: `${ZIPS}/:id`, access: 'problem-owner', handle: showZip },
  adminForm(`${ZIPS}/:id`, 'problem-owner', zipAudits.review, review),
  adminForm(`${ZIPS}/:id/cancel`, 'problem-owner', zipAudits.cancel, (call) => {
    forgetZip(call.app, namedZip(call));
    return { to: problemHome(namedProblem(call)), notice: 'Cancelled. Nothing was added.' };
  }),
];

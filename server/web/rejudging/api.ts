import { z } from 'zod';
import { inWords } from '../../../common/words/phrases.ts';
import { notFound } from '../../base/refusal.ts';
import { endHold, putOnHold } from '../../domain/judging/judgings.ts';
import { openDraft } from '../../domain/rejudging/drafts.ts';
import { listRevisions, loadAsDraft } from '../../domain/rejudging/earlier-revisions.ts';
import { draftCheckup, progressOf } from '../../domain/rejudging/progress.ts';
import { shownPreview } from '../../domain/rejudging/shown-preview.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { namedId, namedProblem } from '../http/named.ts';
import { paged, pageOf } from '../http/paging.ts';
import { checkupFields, differenceRows, instant, iso, text, truth, verdictName, whole } from '../http/replies.ts';
import type { Call } from '../http/route.ts';
import { problemAudits } from './audits.ts';
import { applyNamedDraft, discardNamedDraft } from './editing.ts';

const PROBLEM = '/problems/:problem';

const hold = z.object({ onHold: truth });
const difference = z.object({
  line: whole,
  column: whole,
  outputLine: text.nullable(),
  summary: text,
  rows: differenceRows,
});
const rejudgeReply = z.object({
  id: whole,
  description: text,
  state: z.enum(['preparing', 'failed', 'judging', 'empty', 'ready']),
  done: whole,
  total: whole,
  faults: z.array(z.object({ test: text, message: text, difference: difference.nullable() })),
  ...checkupFields,
  changes: z.array(
    z.object({ submission: whole, username: text, test: text, before: verdictName, after: verdictName }),
  ),
  moves: z.array(z.object({ contest: text, username: text, before: whole, after: whole })),
  more: truth,
  preview: text.nullable().describe('Send it with the apply, which is then refused if this preview is out of date.'),
  contests: z.array(
    z.object({
      contest: text.describe('Empty if it is not listed for you.'),
      over: truth.describe('Or it has missed a change.'),
      mayConfirm: truth.describe('It is over, and you organise it, so the apply may name it.'),
      changes: whole,
      contestants: whole,
    }),
  ),
});

async function describeRejudge(call: Call): Promise<z.output<typeof rejudgeReply>> {
  const { app, request, user } = call;
  const draft = openDraft(app, namedProblem(call).id) ?? notFound('rejudge');
  const { isKept: _, awaitsIsolation: __, ...progress } = progressOf(app, draft);
  const checkup = draftCheckup(app, draft.problemId);
  const preview = progress.state === 'ready' ? await shownPreview(app, draft, user) : null;
  const changes = pageOf(request, preview?.changes ?? []);
  const moves = pageOf(request, preview?.moves ?? []);
  return {
    preview: preview?.token ?? null,
    contests: (preview?.contests ?? []).map(({ contest, needsConfirmation, mayConfirm, changes, contestants }) => ({
      contest: contest.slug,
      over: needsConfirmation,
      mayConfirm,
      changes,
      contestants,
    })),
    ...progress,
    faults: progress.faults.map(({ difference: found, ...fault }) => ({
      ...fault,
      difference: found && { ...found, summary: inWords(found.summary) },
    })),
    checking: checkup.checking,
    warnings: [...checkup.warnings, ...(preview?.contests.flatMap(({ scoringFault }) => scoringFault ?? []) ?? [])],
    changes: changes.items.map(({ submissionId, username, test, before, after }) => ({
      submission: submissionId,
      username,
      test,
      before,
      after,
    })),
    moves: moves.items.map(({ contest, username, before, after }) => ({
      contest,
      username,
      before: before.rank,
      after: after.rank,
    })),
    more: changes.more || moves.more,
  };
}

export const rejudgeApi: ApiRoute[] = [
  endpoint({
    method: 'put',
    path: `${PROBLEM}/hold`,
    access: 'problem-owner',
    name: 'setHold',
    audit: problemAudits.hold,
    summary: 'Begin or end a hold',
    body: hold,
    reply: hold,
    handle(call, { body }) {
      const { onHold } = body();
      (onHold ? putOnHold : endHold)(call.app, namedProblem(call).id);
      return { onHold };
    },
  }),
  endpoint({
    method: 'get',
    path: `${PROBLEM}/rejudge`,
    access: 'problem-owner',
    name: 'getRejudge',
    summary: "The draft's progress and preview",
    filters: ['page'],
    reply: rejudgeReply,
    handle: describeRejudge,
  }),
  endpoint({
    method: 'post',
    path: `${PROBLEM}/rejudge/:id/apply`,
    access: 'problem-owner',
    name: 'applyRejudge',
    audit: problemAudits.apply,
    summary: 'Apply the draft',
    body: z.object({
      preview: z.string().max(100).optional(),
      contests: z
        .array(z.string())
        .default([])
        .describe('Of those that are over and that you organise, the ones to change. The others stay as they are.'),
    }),
    reply: z.object({
      changed: whole,
      unfinished: truth.optional().describe('The judge cannot write the rest for now, and finishes once it can.'),
    }),
    async handle(call, { body }) {
      const { changed, isFinished } = await applyNamedDraft(call, body());
      return { changed, ...(!isFinished && { unfinished: true }) };
    },
  }),
  endpoint({
    method: 'delete',
    path: `${PROBLEM}/rejudge/:id`,
    access: 'problem-owner',
    name: 'cancelRejudge',
    audit: problemAudits.discard,
    summary: 'Discard the draft',
    handle: discardNamedDraft,
  }),
  endpoint({
    method: 'get',
    path: `${PROBLEM}/revisions`,
    access: 'problem-owner',
    name: 'listRevisions',
    summary: "A problem's revisions, newest first",
    filters: ['page'],
    reply: z.object({ revisions: z.array(z.object({ id: whole, change: text, createdAt: instant })), more: truth }),
    handle(call) {
      const { items, more } = paged(call.request, (...page) => listRevisions(call.app, namedProblem(call).id, ...page));
      return { revisions: items.map((revision) => ({ ...revision, createdAt: iso(revision.createdAt) })), more };
    },
  }),
  endpoint({
    method: 'post',
    path: `${PROBLEM}/revisions/:id/load`,
    access: 'problem-owner',
    name: 'loadRevision',
    audit: problemAudits.loadRevision,
    summary: 'Load an earlier revision as the draft',
    handle: (call) => loadAsDraft(call.app, namedProblem(call).id, namedId(call)),
  }),
];

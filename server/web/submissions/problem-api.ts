import { z } from 'zod';
import { attemptState } from '../../domain/submissions/attempt-state.ts';
import { openWithInputs } from '../../domain/submissions/give-inputs.ts';
import { testRows } from '../../domain/submissions/test-rows.ts';
import type { ApiRoute } from '../http/endpoint.ts';
import { download, endpoint } from '../http/endpoint.ts';
import { wantedProblem } from '../http/named.ts';
import { instant, iso, text, truth, whole } from '../http/replies.ts';
import type { Call } from '../http/route.ts';
import { sendAllInputs, sendInput } from './send-inputs.ts';

const PROBLEM = '/contests/:contest/problems/:problem';

export const problemReply = z.object({
  slug: text,
  label: text,
  title: text,
  tests: z.array(
    z.object({
      name: text,
      kind: z.enum(['sample', 'secret']),
      solved: truth,
      remaining: whole.nullable(),
      personal: truth,
    }),
  ),
  attempt: z
    .object({
      status: z.enum(['none', 'open', 'solved', 'failed', 'expired', 'given-back']),
      seconds: whole,
      end: instant.nullable(),
      left: whole.nullable(),
    })
    .nullable(),
  sourceRequired: truth,
});

export async function describeProblem(call: Call): Promise<z.output<typeof problemReply>> {
  const { app } = call;
  const opened = await openWithInputs(app, wantedProblem(call));
  const { slug, label, title } = opened.problem;
  const tests = testRows(app, opened).map(({ name, kind, solved, remaining, personal }) => ({
    name,
    kind,
    solved,
    remaining,
    personal,
  }));
  const state = attemptState(app, opened, app.clock());
  const attempt = state && {
    status: state.status,
    seconds: state.rules.seconds,
    end: state.expiresAt === null ? null : iso(state.expiresAt),
    left: state.left,
  };
  return { slug, label, title, tests, attempt, sourceRequired: opened.contest.sourceRequired === 1 };
}

export const problemApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: PROBLEM,
    access: 'user',
    name: 'getProblem',
    summary: 'Where you stand on a problem',
    reply: problemReply,
    handle: describeProblem,
  }),
  download({
    method: 'get',
    path: `${PROBLEM}/inputs.zip`,
    access: 'user',
    name: 'getInputs',
    summary: 'All your inputs',
    replyType: 'application/zip',
    handle: sendAllInputs,
  }),
  download({
    method: 'get',
    path: `${PROBLEM}/tests/:test/input`,
    access: 'user',
    name: 'getInput',
    summary: 'Your input for a test case',
    replyType: 'text/plain',
    handle: sendInput,
  }),
];

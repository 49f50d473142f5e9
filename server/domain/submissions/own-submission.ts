import { notFound } from '../../base/refusal.ts';
import type { Call } from '../../web/http/route.ts';
import { sendBlob, sendZip } from '../../web/http/send-files.ts';
import { refuseClosed } from '../contests/access.ts';
import { type Contest, contestById } from '../contests/contests.ts';
import { listSubmissions, type Submission } from './list.ts';
import { outputsOfSubmission, type ShownOutput } from './shown-outputs.ts';

export interface OpenedSubmission {
  submission: Submission;
  contest: Contest;
  outputs: ShownOutput[];
}

/** The submission in the path, for its owner or an admin. To anybody else it does not exist. */
export function openSubmission({ app, user, param }: Call): OpenedSubmission {
  const id = /^\d{1,15}$/.test(param('id')) ? Number(param('id')) : 0;
  const [submission] = listSubmissions(app, { id }, 1, 0);
  if (!submission || (submission.userId !== user.id && user.role !== 'admin')) notFound('submission');
  const contest = contestById(app, submission.contestId);
  refuseClosed(app, contest, submission.problemId, user);
  return { submission, contest, outputs: outputsOfSubmission(app, user, contest, id) };
}

export function sendOutput(call: Call): Promise<void> {
  const output = openSubmission(call).outputs.find(({ name }) => name === call.param('test')) ?? notFound('output');
  return sendBlob(call, output.outputHash, `${output.name}.out`, 'save');
}

export function sendAllOutputs(call: Call): Promise<void> {
  const { outputs } = openSubmission(call);
  return sendZip(
    call,
    'outputs.zip',
    new Map(outputs.map(({ name, outputHash: hash, size }) => [`${name}.out`, { hash, size }])),
  );
}

export function sendSource(call: Call): Promise<void> {
  const { sourceHash, sourceName } = openSubmission(call).submission;
  return sendBlob(call, sourceHash ?? notFound('source file'), sourceName ?? 'source', 'save');
}

/** The very input that an output answered, which may have been its sender's alone. */
export function sendAnsweredInput(call: Call): Promise<void> {
  const output = openSubmission(call).outputs.find(({ name }) => name === call.param('test')) ?? notFound('output');
  return sendBlob(call, output.inputHash, `${output.name}.in`, 'save');
}

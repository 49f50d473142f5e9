import type { Picture } from '../../../common/jobs.ts';
import { notFound } from '../../base/refusal.ts';
import type { OpenedSubmission } from '../../domain/submissions/opened-submission.ts';
import { openOnceJudged } from '../../domain/submissions/wait-for-verdict.ts';
import { sendZip } from '../http/downloads.ts';
import { namedSubmission } from '../http/named.ts';
import type { Call } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';

const PICTURE_WAIT_MS = 30_000;

function withFiles(call: Call): OpenedSubmission {
  const opened = namedSubmission(call);
  if (opened.closure) throw opened.closure;
  return opened;
}

const namedOutput = (call: Call): OpenedSubmission['outputs'][number] =>
  withFiles(call).outputs.find(({ name }) => name === call.param('test')) ?? notFound('output');

export function sendOutput(call: Call): Promise<void> {
  const output = namedOutput(call);
  return sendBlob(call, output.outputHash || notFound('output'), `${output.name}.out`, 'save');
}

export function sendAllOutputs(call: Call): Promise<void> {
  return sendZip(call, 'outputs.zip', () => {
    const kept = withFiles(call).outputs.filter(({ outputHash }) => outputHash);
    return new Map(kept.map(({ name, outputHash: hash, size }) => [`${name}.out`, { hash, size }]));
  });
}

export function sendSource(call: Call): Promise<void> {
  const { sourceHash, sourceName } = withFiles(call).submission;
  return sendBlob(call, sourceHash ?? notFound('source file'), sourceName ?? 'source', 'save');
}

/** The very input that an output answered, which may have been its sender's alone. */
export function sendAnsweredInput(call: Call): Promise<void> {
  const output = namedOutput(call);
  return sendBlob(call, output.inputHash, output.inputName, 'save');
}

/** A picture that is still being drawn is waited for. */
export async function sendPicture(call: Call): Promise<void> {
  const pictureIn = ({ outputs }: OpenedSubmission): Picture | null | undefined =>
    outputs.find((output) => output.name === call.param('test'))?.picture;
  const isDone = (opened: OpenedSubmission): boolean => !opened.submission.isDrawing || pictureIn(opened) !== null;
  const first = withFiles(call);
  const opened = isDone(first)
    ? first
    : await openOnceJudged(call.app, call.user, first.submission.id, PICTURE_WAIT_MS, call.response, isDone);
  const { hash, name } = pictureIn(opened) ?? notFound('picture');
  return sendBlob(call, hash, name, 'show');
}

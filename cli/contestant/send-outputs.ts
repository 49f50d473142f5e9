import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { verdict as label, queryWith, value } from '../../common/format.ts';
import { formatBytes } from '../../common/format-bytes.ts';
import { isMany } from '../../common/many.ts';
import type { Verdict } from '../../common/verdict.ts';
import { UsageError } from '../errors.ts';
import { harmless } from '../terminal-text.ts';
import type { ChosenProblem } from './chosen-problem.ts';
import { call, get } from './judge-api.ts';
import { ProgressBar } from './progress-bar.ts';
import type { Login } from './saved-login.ts';
import { type JudgedOutput, ownRank, summaryOf } from './summary.ts';

const WAIT_SECONDS = 2;
const REMINDER_MS = 30_000;

interface Judged {
  status: string;
  verdict: Verdict;
  value: number | null;
  gain?: number;
  openEnded?: boolean;
  progress?: { done: number; all: number };
  outputs: JudgedOutput[];
}

export async function requireFile(path: string): Promise<void> {
  if (!(await stat(path).catch(() => null))?.isFile()) throw new UsageError(`${path} is not a file.`);
}

function withProgress(form: FormData, total: number, bar: ProgressBar): RequestInit {
  const encoded = new Response(form);
  let sent = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      sent += chunk.length;
      bar.show(sent, total, 'Uploading');
      controller.enqueue(chunk);
    },
  });
  return {
    body: encoded.body?.pipeThrough(counter) ?? null,
    headers: Object.fromEntries(encoded.headers),
    duplex: 'half',
  };
}

async function onceJudged(login: Login, id: number, bar: ProgressBar): Promise<Judged> {
  for (let toldAt = performance.now(), told = ''; ; ) {
    const judged = await get<Judged>(login, `/submissions/${id}?wait=${WAIT_SECONDS}`);
    const { status, progress } = judged;
    if (status !== 'pending') return judged;
    const words = progress ? `${progress.done} of ${progress.all} judged` : '';
    if (progress) bar.show(progress.done, progress.all, words);
    if (words !== told) {
      if (!bar.isShown) bar.write(`${words}\n`);
    } else if (performance.now() - toldAt < REMINDER_MS) continue;
    else bar.write(`Submission ${id} is saved, and still awaits its verdict. Ctrl-C stops waiting.\n`);
    told = words;
    toldAt = performance.now();
  }
}

/** On a terminal, a long upload's good outputs are left to the summary. */
function printVerdicts({ outputs, openEnded, status }: Judged): void {
  const isBrief = process.stdout.isTTY && isMany(outputs.length);
  if (isBrief && status === 'withheld')
    console.log(`${outputs.length} outputs are saved. Their verdicts are withheld.`);
  for (const output of outputs) {
    if (isBrief && (output.verdict ?? 'accepted') === 'accepted') continue;
    const said = output.verdict ? label(output.verdict, openEnded) : 'Saved. Its verdict is withheld';
    const measured = openEnded && typeof output.value === 'number' ? `, with the value ${value(output.value)}` : '';
    // A checker's message may hold the contestant's own text, and must not drive the terminal.
    console.log(`${output.test}: ${said}${measured}. ${output.message}`.replace(/\p{Cc}/gu, ' ').trim());
  }
}

/** Uploads each file in its field, prints the verdicts and what they changed, and returns the worst. */
export async function sendOutputs(
  problem: ChosenProblem,
  files: [field: string, file: string][],
  { source, note = '' }: { source?: string | undefined; note?: string | undefined } = {},
): Promise<Verdict | 'withheld'> {
  const { login, path, tests } = problem;
  const form = new FormData();
  let bytes = 0;
  for (const [field, file] of source ? [...files, ['source', source] as const] : files) {
    await requireFile(file);
    const blob = await openAsBlob(file);
    form.append(field, blob, basename(file));
    bytes += blob.size;
  }
  const isSummedUp = Boolean(problem.objective) || isMany(tests.length);
  const rank = isSummedUp ? await ownRank(problem) : null;
  console.error(`Uploading ${formatBytes(bytes)}…`);
  const bar = new ProgressBar();
  const reply = await call(login, 'POST', `${path}/submissions${queryWith({}, { note })}`, () =>
    withProgress(form, bytes, bar),
  ).finally(() => bar.end());
  const { id, repeated } = (await reply.json()) as { id: number; repeated: boolean };
  const judged = await onceJudged(login, id, bar).finally(() => bar.end());
  printVerdicts(judged);
  if (judged.status === 'withheld') return 'withheld';
  const secret = new Set(tests.flatMap(({ name, kind }) => (kind === 'secret' ? name : [])));
  const outputs = judged.outputs.filter(({ test }) => secret.has(test));
  if (isSummedUp && outputs.length > 0)
    console.log(
      harmless(await summaryOf(problem, rank, { outputs, total: judged.value, gain: judged.gain, isRepeat: repeated })),
    );
  return judged.verdict;
}

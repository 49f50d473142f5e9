import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { verdict as label, queryWith, value } from '../../common/format.ts';
import { formatBytes } from '../../common/format-bytes.ts';
import type { Verdict } from '../../common/verdict.ts';
import { UsageError } from '../errors.ts';
import type { ChosenProblem } from './chosen-problem.ts';
import { call, get } from './judge-api.ts';

const WAIT_SECONDS = 30;

interface Judged {
  status: string;
  verdict: Verdict;
  openEnded?: boolean;
  outputs: { test: string; verdict: Verdict | null; value?: number | null; message: string }[];
}

export async function requireFile(path: string): Promise<void> {
  if (!(await stat(path).catch(() => null))?.isFile()) throw new UsageError(`${path} is not a file.`);
}

function withProgress(form: FormData, total: number): RequestInit {
  const encoded = new Response(form);
  let sent = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      sent += chunk.length;
      if (process.stderr.isTTY) process.stderr.write(`${Math.min(100, Math.floor((100 * sent) / (total || 1)))}%\r`);
      controller.enqueue(chunk);
    },
  });
  return {
    body: encoded.body?.pipeThrough(counter) ?? null,
    headers: Object.fromEntries(encoded.headers),
    duplex: 'half',
  };
}

/** Uploads each file in its field, prints the verdicts, and returns the worst. */
export async function sendOutputs(
  { login, path }: ChosenProblem,
  files: [field: string, file: string][],
  { source, note = '' }: { source?: string | undefined; note?: string | undefined } = {},
): Promise<Verdict | 'withheld'> {
  const form = new FormData();
  let bytes = 0;
  for (const [field, file] of source ? [...files, ['source', source] as const] : files) {
    await requireFile(file);
    const blob = await openAsBlob(file);
    form.append(field, blob, basename(file));
    bytes += blob.size;
  }
  console.error(`Uploading ${formatBytes(bytes)}…`);
  const reply = await call(login, 'POST', `${path}/submissions${queryWith({}, { note })}`, () =>
    withProgress(form, bytes),
  );
  const { id } = (await reply.json()) as { id: number };

  for (;;) {
    const { status, verdict, openEnded, outputs } = await get<Judged>(login, `/submissions/${id}?wait=${WAIT_SECONDS}`);
    if (status !== 'pending') {
      // A checker's message may hold the contestant's own text, and must not drive the terminal.
      for (const output of outputs) {
        const said = output.verdict ? label(output.verdict, openEnded) : 'Saved. Its verdict is withheld';
        const measured = openEnded && typeof output.value === 'number' ? `, with the value ${value(output.value)}` : '';
        console.log(`${output.test}: ${said}${measured}. ${output.message}`.replace(/\p{Cc}/gu, ' ').trim());
      }
      return status === 'withheld' ? status : verdict;
    }
    console.error(`Submission ${id} is saved, and still awaits its verdict. Ctrl-C stops waiting.`);
  }
}

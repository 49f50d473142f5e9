import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { packageRoot } from '../../../common/package-root.ts';
import type { Rendered, RenderTask } from './render-statement.ts';
import { STATEMENT_LIMITS } from './statement-limits.ts';

const IDLE_MS = 10_000;
/** How Node ends when its heap is full: by a signal, or on Windows with this code. */
const OUT_OF_MEMORY = ['SIGABRT', 134];
const { seconds, memoryMib } = STATEMENT_LIMITS;

let renderer: { child: ChildProcess; ended: Promise<string | number> } | null = null;
let idleTimer: NodeJS.Timeout | undefined;

/** A process rather than a thread: one large allocation past a thread's memory limit aborts the whole server. */
function start(): NonNullable<typeof renderer> {
  const child = fork(join(packageRoot, 'dist/server/domain/problems/render-statement.js'), {
    execArgv: [`--max-old-space-size=${memoryMib}`],
    serialization: 'advanced',
    stdio: 'ignore',
  });
  return { child, ended: once(child, 'exit').then(([code, signal]) => signal ?? code) };
}

function stop(): void {
  renderer?.child.kill('SIGKILL');
  renderer = null;
}

function pastLimit(limit: string): Rendered {
  const fault = `Making a page of the statement passes the limit of ${limit}. Simplify it, or give it as a PDF.`;
  return { html: null, fault, missingFigures: [] };
}

async function render(task: RenderTask): Promise<Rendered> {
  clearTimeout(idleTimer);
  if (!renderer?.child.connected) renderer = start();
  const { child, ended } = renderer;
  child.ref();
  const deadline = setTimeout(stop, seconds * 1000);
  try {
    child.send(task);
    const reply = await Promise.race([once(child, 'message') as Promise<[Rendered | Error]>, ended]);
    if (child.killed) return pastLimit(`${seconds} s`);
    if (!Array.isArray(reply)) {
      if (OUT_OF_MEMORY.includes(reply)) return pastLimit(`${memoryMib} MiB of memory`);
      throw new Error(`The process that renders statements ended with ${reply}.`);
    }
    if (reply[0] instanceof Error) throw reply[0];
    return reply[0];
  } finally {
    clearTimeout(deadline);
    // An idle one must not keep the server from ending.
    child.unref();
    child.channel?.unref();
    idleTimer = setTimeout(stop, IDLE_MS).unref();
  }
}

const oneAtATime = pLimit(1);

export const renderApart = (task: RenderTask): Promise<Rendered> => oneAtATime(render, task);

// Parsers run in processes rather than threads: one large allocation past a thread's memory limit aborts the whole server.

import { fork } from 'node:child_process';
import { join } from 'node:path';
import { packageRoot } from '../../../common/package-root.ts';
import { OUT_OF_MEMORY, type Reply, type Task } from './messages.ts';

/** Starting a process takes far longer than unpacking a small zip, so one that is done waits for more work. */
const IDLE_MS = 30_000;

/** The idle processes, with the most recently used last. */
const idle: ParserProcess[] = [];

export class ParserProcess {
  private readonly child;
  private readonly ended: Promise<string | number | null>;
  private idleTimer: NodeJS.Timeout | undefined;

  private constructor(private readonly memoryMib: number) {
    this.child = fork(join(packageRoot, 'dist/server/parser-process.js'), {
      execArgv: [`--max-old-space-size=${memoryMib}`],
      serialization: 'advanced',
      stdio: 'ignore',
    });
    this.ended = new Promise((resolve) => {
      this.child.on('error', ({ message }) => resolve(message)).once('exit', (code, signal) => resolve(signal ?? code));
    });
    void this.ended.then(() => this.leaveIdle());
  }

  static withMemory(memoryMib: number): ParserProcess {
    return idle.findLast((one) => one.memoryMib === memoryMib && one.child.connected) ?? new ParserProcess(memoryMib);
  }

  /** For when the environment has changed, since a process keeps the one that it was started with. */
  static stopIdle(): void {
    for (const one of [...idle]) one.stop();
  }

  /** If `signal` aborts, this rejects with its reason once the process has ended, and so writes no more files. */
  async perform(task: Task, signal: AbortSignal): Promise<Reply | 'out-of-memory'> {
    this.leaveIdle();
    const { child } = this;
    const stop = (): void => this.stop();
    signal.addEventListener('abort', stop);
    child.ref();
    const reply = await new Promise<Reply | null>((resolve) => {
      const onEnd = (): void => resolve(null);
      child.once('exit', onEnd).once('error', onEnd);
      child.once('message', (message: Reply) => {
        child.off('exit', onEnd).off('error', onEnd);
        resolve(message);
      });
      child.send(task);
    });
    signal.removeEventListener('abort', stop);
    if (reply && !signal.aborted) {
      this.becomeIdle();
      return reply;
    }
    this.stop();
    const ending = await this.ended;
    signal.throwIfAborted();
    if (ending === 'SIGABRT' || ending === OUT_OF_MEMORY) return 'out-of-memory';
    throw new Error(`The process of the parser "${task.name}" ended with ${ending}.`);
  }

  private stop(): void {
    this.leaveIdle();
    this.child.kill('SIGKILL');
  }

  /** An idle process must not keep the server from ending. */
  private becomeIdle(): void {
    this.child.unref();
    this.child.channel?.unref();
    this.idleTimer = setTimeout(() => this.stop(), IDLE_MS).unref();
    idle.push(this);
  }

  private leaveIdle(): void {
    clearTimeout(this.idleTimer);
    if (idle.includes(this)) idle.splice(idle.indexOf(this), 1);
  }
}

import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Pipes } from './pipes.ts';

const KEPT_BYTES = 4096;
/** Larger than a pipe can be made, so one read empties a pipe even if something still writes to it. */
const readBuffer = Buffer.allocUnsafe(2 ** 21);

/** Keeps the start of a run's error output, where compilers put what matters, and its end, where checkers do. */
export class ErrorOutput {
  private start = Buffer.alloc(0);
  private rest = Buffer.alloc(0);
  private readBytes = 0;
  private readonly drain: Socket | null;

  private constructor(
    private readonly readEnd: number,
    readonly writeEnd: number,
    readonly isPipe: boolean,
  ) {
    this.drain = isPipe ? new Socket({ fd: readEnd, readable: true, writable: false }) : null;
    this.drain?.on('data', (chunk: Buffer) => this.keep(chunk)).unref();
  }

  /** Where there are no pipes, a file at `sparePath` serves for a single run. */
  static async open(pipes: Pipes, sparePath: string): Promise<ErrorOutput> {
    const pipe = await pipes.take();
    if (pipe) return new ErrorOutput(pipe.readEnd, pipe.writeEnd, true);
    const writeEnd = openSync(sparePath, 'a');
    return new ErrorOutput(openSync(sparePath, 'r'), writeEnd, false);
  }

  /** How many bytes the run has written so far. */
  get size(): number {
    return this.isPipe ? this.readBytes : fstatSync(this.readEnd).size;
  }

  get mode(): number {
    return fstatSync(this.readEnd).mode;
  }

  /** Returns what the run that has just ended wrote, and forgets it. */
  take(): { text: string; size: number } {
    while (this.readSome() === readBuffer.length);
    const size = this.readBytes;
    const text = Buffer.concat([this.start, Buffer.from(size > 2 * KEPT_BYTES ? '\n…' : ''), this.rest]).toString();
    this.start = this.rest = Buffer.alloc(0);
    this.readBytes = 0;
    return { text: text.trim(), size };
  }

  close(): void {
    if (this.drain) this.drain.destroy();
    else closeSync(this.readEnd);
    closeSync(this.writeEnd);
  }

  private readSome(): number {
    try {
      const count = readSync(this.readEnd, readBuffer);
      this.keep(readBuffer.subarray(0, count));
      return count;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EAGAIN') return 0;
      throw error;
    }
  }

  private keep(chunk: Buffer): void {
    const room = KEPT_BYTES - this.start.length;
    this.start = Buffer.concat([this.start, chunk.subarray(0, room)]);
    this.rest = Buffer.concat([this.rest, chunk.subarray(room).subarray(-KEPT_BYTES)]).subarray(-KEPT_BYTES);
    this.readBytes += chunk.length;
  }
}

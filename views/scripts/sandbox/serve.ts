// What the workers of all languages share: taking requests from the page, and passing on what a program prints.

import { RUN_LIMITS } from '../../../common/editor.ts';
import type { Ending, RunRequest, RuntimeBlobs, Stream, WorkerMessage } from './protocol.ts';

/** A busy worker has no timers, so early writes are passed on at once. The page shows fewer lines than this. */
const WRITES_PASSED_AT_ONCE = 1000;
const CHUNK_BYTES = 64 * 1024;

export type Print = (stream: Stream, bytes: Uint8Array) => void;

export interface Interpreter {
  run(code: string, input: Uint8Array): Ending | Promise<Ending>;
  made?: RuntimeBlobs;
}

type Send = (message: WorkerMessage) => void;

/** Gathers a stream's later writes into chunks, so that endless printing cannot flood the page with messages. */
class Printer {
  private readonly chunk = new Uint8Array(CHUNK_BYTES);
  private filled = 0;
  private writes = 0;

  constructor(
    private readonly stream: Stream,
    private readonly send: Send,
    private bytesLeft: number,
  ) {}

  write(all: Uint8Array): void {
    const bytes = all.length > this.bytesLeft ? all.subarray(0, this.bytesLeft) : all;
    this.bytesLeft -= bytes.length;
    if (this.filled + bytes.length > CHUNK_BYTES) this.flush();
    if (++this.writes <= WRITES_PASSED_AT_ONCE || bytes.length > CHUNK_BYTES) {
      this.pass(bytes);
    } else {
      this.chunk.set(bytes, this.filled);
      this.filled += bytes.length;
    }
    // No later write can fill the chunk, and the page must learn that the limit is passed.
    if (this.bytesLeft === 0) this.flush();
  }

  flush(): void {
    this.pass(this.chunk.subarray(0, this.filled));
    this.filled = 0;
  }

  private pass(bytes: Uint8Array): void {
    if (bytes.length > 0) this.send({ kind: 'printed', stream: this.stream, bytes: new Uint8Array(bytes) });
  }
}

/** One byte past its limit tells the page that the output is too long. */
const newPrinters = (send: Send): Record<Stream, Printer> => ({
  output: new Printer('output', send, RUN_LIMITS.outputBytes + 1),
  errors: new Printer('errors', send, RUN_LIMITS.errorBytes),
});

/** Makes this worker run programs with the interpreter that `start` gives. */
export function serve(start: (files: RuntimeBlobs, print: Print) => Interpreter | Promise<Interpreter>): void {
  const begin = async ({ data: files, ports: [port] }: MessageEvent<RuntimeBlobs>): Promise<void> => {
    if (!port) return;
    // Bound now, so that a program which replaces the method does not get hold of the port.
    const send: Send = port.postMessage.bind(port);
    let printers = newPrinters(send);
    try {
      const { run, made = {} } = await start(files, (stream, bytes) => printers[stream].write(bytes));
      port.onmessage = async ({ data: { code, input } }: MessageEvent<RunRequest>) => {
        printers = newPrinters(send);
        const ending = await run(code, new Uint8Array(input));
        printers.output.flush();
        printers.errors.flush();
        send({ kind: 'ended', ending });
      };
      send({ kind: 'ready', made });
    } catch (error) {
      send({ kind: 'not-started', message: `${error}` });
    }
  };
  addEventListener('message', begin, { once: true });
  // Without these a program cannot flood the frame with messages, start more workers, or end this one unnoticed.
  for (const name of ['postMessage', 'Worker', 'close', 'importScripts'])
    Object.defineProperty(globalThis, name, { value: undefined, writable: true, configurable: true });
}

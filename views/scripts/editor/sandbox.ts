// One interpreter, in a worker inside a sandboxed frame of its own. Taking the frame away ends it, whatever it is doing.

import { RUN_LIMITS } from '../../../common/editor.ts';
import { say } from '../../../common/words/say.ts';
import { Failure } from '../failure.ts';
import type { Ending, RunRequest, RuntimeBlobs, Stream, WorkerMessage } from '../sandbox/protocol.ts';

const PING_MS = 1000;
const MAX_UNANSWERED_PINGS = 8;

/** Besides the endings that a worker reports, those in which the page ends it or finds it dead. */
export type Outcome = Ending | { kind: 'time-out' | 'too-much-output' | 'out-of-memory' };

export type OnPrinted = (stream: Stream, bytes: Uint8Array<ArrayBuffer>) => void;

const notStarted = (reason: string): Failure =>
  new Failure(
    say(
      'This browser could not start the language ({reason}). Close other tabs and reload the page, or try a newer browser.',
      { reason },
    ),
  );

export class Sandbox {
  isAlive = true;
  private readonly frame = document.createElement('iframe');
  private readonly toWorker = new MessageChannel();
  private readonly toFrame = new MessageChannel();
  private pinger: number | undefined;
  /** Gets the browser's words for a failed worker, or null if the whole frame has died. */
  private onDeath: (reason: string | null) => void = () => {};

  constructor(address: string) {
    // Without allow-same-origin, the frame and its worker have no cookies, no storage and no way into the page.
    this.frame.setAttribute('sandbox', 'allow-scripts');
    Object.assign(this.frame, { src: address, hidden: true });
  }

  /** Resolves with the files that the worker has made for later starts. */
  start(script: string, files: RuntimeBlobs): Promise<RuntimeBlobs> {
    return new Promise((resolve, reject) => {
      this.onDeath = (reason) => reject(notStarted(reason ?? 'no reply'));
      this.toWorker.port1.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
        if (data.kind === 'ready') resolve(data.made);
        else if (data.kind === 'not-started') this.die(data.message);
      };
      this.frame.onload = () => {
        this.frame.onload = null;
        this.frame.contentWindow?.postMessage({ script, files }, '*', [this.toWorker.port2, this.toFrame.port2]);
        this.watchFrame();
      };
      // The frame lies outside the part of the page that refreshes, since moving it would restart it.
      document.body.append(this.frame);
    });
  }

  /** What the worker says from here on may be a program's doing, so it is only ever shown as text. */
  run(code: string, input: ArrayBuffer, onPrinted: OnPrinted): Promise<Outcome> {
    let timer: number | undefined;
    return new Promise<Outcome>((resolve) => {
      const endWith = (outcome: Outcome): void => {
        this.end();
        resolve(outcome);
      };
      let outputBytes = 0;
      timer = window.setTimeout(() => endWith({ kind: 'time-out' }), 1000 * RUN_LIMITS.seconds);
      this.onDeath = (message) =>
        resolve(
          message === null || /out of memory/i.test(message) ? { kind: 'out-of-memory' } : { kind: 'broken', message },
        );
      this.toWorker.port1.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
        if (data.kind === 'printed') {
          if (data.stream === 'output') outputBytes += data.bytes.length;
          onPrinted(data.stream, data.bytes);
          if (outputBytes > RUN_LIMITS.outputBytes) endWith({ kind: 'too-much-output' });
        } else if (data.kind === 'ended') {
          if (data.ending.kind === 'too-deep' || data.ending.kind === 'broken') this.end();
          resolve(data.ending);
        }
      };
      this.toWorker.port1.postMessage({ code, input } satisfies RunRequest, [input]);
    }).finally(() => clearTimeout(timer));
  }

  end(): void {
    this.isAlive = false;
    clearInterval(this.pinger);
    this.toWorker.port1.close();
    this.toFrame.port1.close();
    this.frame.remove();
  }

  private die(reason: string | null): void {
    this.end();
    this.onDeath(reason);
  }

  /** When a program uses up its memory, the browser ends the frame's process and tells nobody. */
  private watchFrame(): void {
    let unanswered = 0;
    this.toFrame.port1.onmessage = ({ data }: MessageEvent<string | null>) => {
      unanswered = 0;
      if (data !== null) this.die(data);
    };
    this.pinger = window.setInterval(() => {
      if (++unanswered > MAX_UNANSWERED_PINGS) this.die(null);
      else this.toFrame.port1.postMessage(null);
    }, PING_MS);
  }
}

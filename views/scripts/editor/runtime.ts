// Downloads a language's runtime, and keeps its next interpreter warm.

import type { RuntimeFiles } from '../../../common/editor.ts';
import { request } from '../requests.ts';
import type { RuntimeBlobs } from '../sandbox/protocol.ts';
import { Sandbox } from './sandbox.ts';

async function readCounting(response: Response, count: (bytes: number) => void): Promise<Blob> {
  const chunks: BlobPart[] = [];
  const reader = response.body?.getReader();
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    chunks.push(chunk.value);
    count(chunk.value.length);
  }
  return new Blob(chunks);
}

export class Runtime {
  private downloaded: Promise<{ script: string; blobs: RuntimeBlobs }> | null = null;
  private next: Promise<Sandbox> | null = null;

  /** `onProgress` gets the share of the download that is done, and null when no interpreter is being started. */
  constructor(
    private readonly frameAddress: string,
    private readonly files: RuntimeFiles,
    private readonly onProgress: (share: number | null) => void,
  ) {}

  /** Starts an interpreter ahead of its use. If that fails, `take` tries again and reports it. */
  warm(): void {
    if (this.next) return;
    this.next = this.start();
    this.next.catch(() => {});
  }

  /** Gives an interpreter that has run nothing yet. The caller ends it. */
  async take(): Promise<Sandbox> {
    const warmed = this.next;
    this.next = null;
    const sandbox = await warmed?.catch(() => null);
    return sandbox?.isAlive ? sandbox : this.start();
  }

  /** Keeps an interpreter that was taken and then not needed. */
  putBack(taken: Promise<Sandbox>): void {
    this.cool();
    this.next = taken;
  }

  /** Frees the memory of the warm interpreter. */
  cool(): void {
    this.next?.then((sandbox) => sandbox.end()).catch(() => {});
    this.next = null;
  }

  private async start(): Promise<Sandbox> {
    const isFirst = !this.downloaded;
    try {
      this.downloaded ??= this.download();
      const { script, blobs } = await this.downloaded.catch((error: unknown) => {
        this.downloaded = null;
        throw error;
      });
      const sandbox = new Sandbox(this.frameAddress);
      Object.assign(blobs, await sandbox.start(script, blobs));
      return sandbox;
    } finally {
      if (isFirst) this.onProgress(null);
    }
  }

  private async download(): Promise<{ script: string; blobs: RuntimeBlobs }> {
    const total = this.files.reduce((sum, { size }) => sum + size, 0);
    let done = 0;
    const count = (bytes: number): void => {
      done += bytes;
      this.onProgress(done / total);
    };
    count(0);
    const [[, script], ...others] = (await Promise.all(
      this.files.map(async ({ name, address }) => [
        name,
        await request(address, {}, (response) => readCounting(response, count)),
      ]),
    )) as [[string, Blob], ...[string, Blob][]];
    return { script: await script.text(), blobs: Object.fromEntries(others) };
  }
}

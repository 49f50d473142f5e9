// The worker that runs Python, with Pyodide.

import { type Lockfile, loadPyodide, type PyodideAPI } from 'pyodide';
import createPyodideModule from 'pyodide/pyodide.asm.mjs';
import { info } from 'pyodide/pyodide-lock.json';
import { RUN_LIMITS } from '../../../common/editor.ts';
import harness from './harness.py';
import type { Ending, RuntimeBlobs } from './protocol.ts';
import { type Interpreter, type Print, serve } from './serve.ts';

const WASM_PAGE_BYTES = 64 * 1024;
const INPUT_PATH = '/tmp/input';
/** Pyodide fetches its files from below this address, and gets them from `fetch` below without any request. */
const FILES_ADDRESS = 'https://runtime.invalid/';

function serveFetchesFrom(files: RuntimeBlobs): void {
  globalThis.fetch = async (address) => {
    const file = files[`${address}`.replace(FILES_ADDRESS, '')];
    if (!file) throw new TypeError('A program has no network.');
    return new Response(await file.arrayBuffer(), { headers: { 'Content-Type': 'application/wasm' } });
  };
}

/** Past this limit Python raises MemoryError, before the device runs out of memory and closes the page. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number): number {
    if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > RUN_LIMITS.pythonMemoryBytes) throw new RangeError();
    return grow.call(this, pages);
  };
}

/** Starting from a snapshot of an earlier start's memory takes a fraction of the time. */
async function load({ snapshot }: RuntimeBlobs): Promise<{ pyodide: PyodideAPI; made: RuntimeBlobs }> {
  const pyodide = await loadPyodide({
    indexURL: FILES_ADDRESS,
    lockFileContents: { info, packages: {} } as Lockfile,
    createPyodideModule,
    ...(snapshot ? { _loadSnapshot: snapshot.arrayBuffer() } : { _makeSnapshot: true }),
  });
  if (snapshot) return { pyodide, made: {} };
  pyodide.FS.writeFile('harness.py', harness);
  pyodide.runPython('import harness, os; os.remove("harness.py")');
  return { pyodide, made: { snapshot: new Blob([pyodide.makeMemorySnapshot() as Uint8Array<ArrayBuffer>]) } };
}

async function start(files: RuntimeBlobs, print: Print): Promise<Interpreter> {
  serveFetchesFrom(files);
  limitMemory();
  const { pyodide, made } = await load(files);
  // Each start would otherwise repeat the snapshot's random numbers.
  pyodide.runPython('import random; random.seed()');
  const writerTo = (stream: Parameters<Print>[0]) => ({
    write(bytes: Uint8Array): number {
      print(stream, bytes);
      return bytes.length;
    },
  });
  pyodide.setStdout(writerTo('output'));
  pyodide.setStderr(writerTo('errors'));
  // Programs that open /dev/stdin read the input too.
  pyodide.FS.unlink('/dev/stdin');
  pyodide.FS.symlink(INPUT_PATH, '/dev/stdin');
  const runInHarness: (code: string, inputPath: string) => string = pyodide.pyimport('harness').run;
  const run = (code: string, input: Uint8Array): Ending => {
    try {
      pyodide.FS.writeFile(INPUT_PATH, input, { canOwn: true });
      return JSON.parse(runInHarness(code, INPUT_PATH));
    } catch (error) {
      // Recursion through functions written in C, such as functools.cache, overflows the browser's own stack.
      return /call stack|too much recursion/i.test(`${error}`)
        ? { kind: 'too-deep' }
        : { kind: 'broken', message: `${error}` };
    }
  };
  return { run, made };
}

serve(start);

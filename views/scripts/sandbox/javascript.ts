// The worker that runs JavaScript.

import { Exit, globalsFor } from './javascript-globals.ts';
import type { Ending } from './protocol.ts';
import { type Interpreter, type Print, serve } from './serve.ts';

const PROGRAM = 'program.js';
const FRAMES_SHOWN = 10;
/** Chrome writes a frame as `at solve (program.js:3:5)`, and the others as `solve@program.js:3:5`. */
const OWN_FRAME = /^\s*(?:at )?(?:(.*?)(?: \(|@))?program\.js:(\d+):\d+\)?$/;

// biome-ignore lint/security/noGlobalEval: running the contestant's program is this worker's job.
const evaluate: (source: string) => unknown = globalThis.eval;
const later = setTimeout.bind(globalThis);
const nextTask = (): Promise<void> => new Promise((resolve) => later(resolve));

/** Safari's stacks name no lines of evaluated code. Its errors have a line, which is this file's if they have a URL. */
function lineWithoutFrames(thrown: unknown, reportedLine?: number): number | null {
  if (!(thrown instanceof Error && 'line' in thrown)) return reportedLine || null;
  return 'sourceURL' in thrown ? null : Number(thrown.line);
}

/** `reportedLine` is for an error whose stack names none of the program's lines. */
function endingOf(thrown: unknown, reportedLine?: number): Ending {
  if (thrown instanceof Exit) return thrown.code === 0 ? { kind: 'done' } : { kind: 'exit', code: `${thrown.code}` };
  const { name, message, stack = '' } = thrown instanceof Error ? thrown : { name: 'Error', message: String(thrown) };
  const frames = stack.split('\n').flatMap((text) => {
    const [, within, line] = OWN_FRAME.exec(text) ?? [];
    return line ? { within: within && within !== 'eval' ? `${within} ` : '', line: Number(line) } : [];
  });
  const places = frames.slice(0, FRAMES_SHOWN).map(({ within, line }) => `\n  at ${within}${PROGRAM}:${line}`);
  const line = frames[0]?.line ?? lineWithoutFrames(thrown, reportedLine);
  return { kind: 'error', error: { name, message, line, trace: `${name}: ${message}${places.join('')}` } };
}

/** Wrapped in a function, the program's variables are quick and are new for each run. */
function compile(code: string): () => void {
  const label = `\n//# sourceURL=${PROGRAM}`;
  try {
    return evaluate(`(function () {${code}\n})${label}`) as () => void;
  } catch (error) {
    // Without the wrapper, a missing bracket is reported as the program has it.
    evaluate(`throw 0;${code}${label}`);
    throw error;
  }
}

function start(_files: unknown, print: Print): Interpreter {
  const firstGlobals = new Set(Object.getOwnPropertyNames(globalThis));
  let failure: Ending | null = null;
  let lastLine = 0;
  // Only an error that nothing catches comes with the line of a mistake in syntax.
  addEventListener('error', (event) => {
    event.preventDefault();
    failure ??= endingOf(event.error ?? event.message, Math.min(event.lineno, lastLine));
  });
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    failure ??= endingOf(event.reason);
  });
  const run = async (code: string, input: Uint8Array): Promise<Ending> => {
    failure = null;
    lastLine = code.split('\n').length;
    for (const name of Object.getOwnPropertyNames(globalThis))
      if (!firstGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
    const globals = globalsFor(new TextDecoder().decode(input), print);
    for (const [name, value] of Object.entries(globals))
      Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
    later(() => {
      const program = compile(code);
      // Firefox tells no listener of a stack or a memory that has run out.
      try {
        program();
      } catch (thrown) {
        failure = endingOf(thrown);
      }
    });
    // The first task is the program's. A promise that it left rejected is reported in a task after that.
    for (let tasks = 0; tasks < 3; tasks++) await nextTask();
    return failure ?? { kind: 'done' };
  };
  return { run };
}

serve(start);

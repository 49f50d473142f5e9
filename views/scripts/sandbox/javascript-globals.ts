// What a JavaScript program is given to read its input and to print.

import type { Stream } from './protocol.ts';
import type { Print } from './serve.ts';

/** Thrown by `process.exit`. */
export class Exit {
  constructor(readonly code: unknown) {}
}

const asPlainData = (_key: string, value: unknown): unknown =>
  value instanceof Map || value instanceof Set ? [...value] : typeof value === 'bigint' ? `${value}` : value;

function shown(value: unknown): string {
  if (typeof value !== 'object' || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value, asPlainData);
  } catch {
    // The value contains itself.
    return String(value);
  }
}

/** Besides `readline`, these are the parts of Node that contest programs use, so that a program can be taken there. */
export function globalsFor(input: string, print: Print): Record<string, unknown> {
  const encoder = new TextEncoder();
  // Encoding a short text into the same bytes each time is several times quicker than making new ones.
  const scratch = new Uint8Array(4096);
  const encoded = (text: string): Uint8Array =>
    3 * text.length > scratch.length
      ? encoder.encode(text)
      : scratch.subarray(0, encoder.encodeInto(text, scratch).written);
  const write = (stream: Stream) => (text: unknown) => print(stream, encoded(String(text)));
  const log =
    (stream: Stream) =>
    (...values: unknown[]) =>
      write(stream)(`${values.map(shown).join(' ')}\n`);
  let place = 0;
  const readline = (): string | null => {
    if (place >= input.length) return null;
    const found = input.indexOf('\n', place);
    const end = found === -1 ? input.length : found;
    const line = input.slice(place, input[end - 1] === '\r' ? end - 1 : end);
    place = end + 1;
    return line;
  };
  const readFileSync = (file: unknown): string => {
    if (file === 0 || file === '/dev/stdin') return input;
    throw Object.assign(new Error(`There is no file ${file}`), { name: 'FileNotFoundError' });
  };
  const missing = (name: unknown): never => {
    throw Object.assign(new Error(`${name} is not available`), { name: 'ModuleNotFoundError' });
  };
  return {
    readline,
    prompt: readline,
    console: { log: log('output'), info: log('output'), error: log('errors'), warn: log('errors') },
    require: (name: unknown) => (name === 'fs' || name === 'node:fs' ? { readFileSync } : missing(name)),
    process: {
      stdout: { write: write('output') },
      stderr: { write: write('errors') },
      get stdin() {
        return missing('process.stdin');
      },
      exit(code: unknown = 0) {
        throw new Exit(code);
      },
    },
    // What a timer printed would come after the run had ended, and so be missing from the output.
    setTimeout: () => missing('setTimeout'),
    setInterval: () => missing('setInterval'),
  };
}

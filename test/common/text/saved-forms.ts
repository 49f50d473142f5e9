import { isUtf8 } from 'node:buffer';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

/** Returns a function that writes a named file in a folder that lasts as long as the test file runs. */
export function scratchFiles() {
  const folder = mkdtempSync(join(tmpdir(), 'linejudge-text-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name: string, content: string | Buffer) => {
    // Some file systems flush a file that is overwritten, which is slow.
    rmSync(join(folder, name), { force: true });
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}

function utf32(text: string) {
  return Buffer.from(Uint32Array.from([...text], (character) => character.codePointAt(0)).buffer);
}

export const encoders = {
  utf8: (text: string) => Buffer.from(text),
  utf16le: (text: string) => Buffer.from(text, 'utf16le'),
  utf16be: (text: string) => Buffer.from(text, 'utf16le').swap16(),
  utf32le: utf32,
  utf32be: (text: string) => utf32(text).swap32(),
  windows1252: (text: string) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1'),
};

/** Every way to save a text that must not change its meaning. */
export const savedForms = fc.record({
  encoding: fc.constantFrom('utf8', 'utf8', ...Object.keys(encoders)),
  mark: fc.boolean(),
  lineEnd: fc.constantFrom('\n', '\n', '\r\n', '\r', '\r\r\n'),
  finalLineEnd: fc.boolean(),
  ctrlZ: fc.constantFrom('', '', '\x1a', '\x1a\r\n'),
});

export const chunkSizes = fc.oneof(fc.integer({ min: 4, max: 40 }), fc.integer({ min: 41, max: 5000 }));

/** `text` has an LF after every line. */
export function save(text: string, { encoding, mark, lineEnd, finalLineEnd, ctrlZ }) {
  const body = (finalLineEnd ? text : text.replace(/(?<=[^\n])\n$/, '')).replaceAll('\n', lineEnd) + ctrlZ;
  if (encoding === 'windows1252') {
    // A few texts have no such form, or one that is also valid UTF-8 and so cannot be told.
    const usable = !/[^\s!-ÿ€]/.test(body.replace('\x1a', '')) && !isUtf8(encoders.windows1252(body));
    return usable ? encoders.windows1252(body) : Buffer.from(body);
  }
  // Unmarked wide text can be told only by its ASCII characters.
  const start = body.slice(0, 1000);
  const mostlyAscii = start.replace(/[\t\r\n -~]/g, '').length < start.length / 3;
  return encoders[encoding](mark || (encoding !== 'utf8' && !mostlyAscii) ? `\ufeff${body}` : body);
}

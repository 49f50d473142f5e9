import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanText, readText } from '../../../common/text/clean-text.ts';
import { TextFile } from '../../../common/text/text-file.ts';
import { chunkSizes, encoders, save, savedForms, scratchFiles } from './saved-forms.ts';

const write = scratchFiles();
const bytes = (text: string) => Buffer.from(text, 'latin1');

async function clean(content: string | Buffer) {
  const changes = new Set<string>();
  const chunks = [];
  for await (const chunk of cleanText(write('file', content), changes)) chunks.push(chunk);
  return { cleaned: Buffer.concat(chunks), changes: [...changes].sort() };
}

async function readInChunks(content: Buffer, chunkBytes: number) {
  const file = new TextFile(write('file', content), chunkBytes);
  const chunks = [];
  for await (const chunk of readText(file, 0)) chunks.push(Buffer.from(chunk));
  file.close();
  return Buffer.concat(chunks).toString();
}

test.each([
  ['clean text', 'a \t\n\né\n\n', 'a \t\n\né\n\n', []],
  ['an empty file', '', '', []],
  ['only a mark', '\ufeff', '', ['a byte-order mark']],
  ['two marks', '\ufeff\ufeffa\n', 'a\n', ['a byte-order mark']],
  ['no final newline', 'a', 'a\n', ['no final newline']],
  ['mixed line ends', 'a\r\nb\rc\r\r\nd\n', 'a\nb\nc\nd\n', ['Windows line ends', 'old Mac line ends']],
  ['a closing Ctrl-Z', 'a\n\x1a', 'a\n', ['a Ctrl-Z end-of-file mark']],
  ['a Ctrl-Z with text after it', 'a\x1ab\n', 'a\x1ab\n', []],
  ['a NUL after each line', '12\n\x0034\n\x00\n', '12\n\x0034\n\x00\n', []],
  ['Windows-1252', bytes('\x80\x93\xe9\x81\n'), '€“é\x81\n', ['Windows-1252 encoding']],
  ['Windows-1252 with a pair that is valid UTF-8', bytes('Fu\xdf\x93\n\xe4\n'), 'Fuß“\nä\n', ['Windows-1252 encoding']],
  [
    'unmarked UTF-16 that is mostly not ASCII',
    encoders.utf16be('東京都一丁目\n'),
    '東京都一丁目\n',
    ['UTF-16 encoding'],
  ],
  ['marked UTF-32', encoders.utf32le('\ufeff🚀\n'), '🚀\n', ['UTF-32 encoding', 'a byte-order mark']],
  ['UTF-16 and a one-byte Ctrl-Z', bytes('a\0\n\0\x1a'), 'a\n', ['UTF-16 encoding', 'a Ctrl-Z end-of-file mark']],
])('%s', async (_name, content, text, changes) => {
  expect(await clean(content)).toEqual({ cleaned: Buffer.from(text), changes });
});

test('Windows-1252 is recognised when its first accent comes late', async () => {
  const start = 'plain\n'.repeat(50_000);
  expect((await clean(bytes(`${start}Zo\xeb\n`))).cleaned.toString()).toBe(`${start}Zoë\n`);
});

test('different undecodable bytes stay different', async () => {
  const files = [
    ...Array.from({ length: 128 }, (_, index) => Buffer.of(0x61, 0x80 + index)),
    ...['\0\xd8', '\x01\xd8', '\0\xdc', '\xfd\xff', 'b', 'c'].map((end) => bytes(`\xff\xfea\0${end}`)),
    ...['\0\0\x11\0', '\0\0\x12\0', '\0\0\x11'].map((end) => bytes(`\xff\xfe\0\0a\0\0\0${end}`)),
  ];
  const results = new Set();
  for (const file of files) results.add((await clean(file)).cleaned.toString('hex'));
  expect(results.size).toBe(files.length);
});

test('every saved form reads back as the same text, at any chunk size', async () => {
  const texts = fc.string({ unit: fc.constantFrom(...'aab1 \t\n\né€東🚀'), maxLength: 60 }).map((text) => `${text}\n`);
  await fc.assert(
    fc.asyncProperty(texts, savedForms, chunkSizes, async (text, form, chunkBytes) => {
      expect(await readInChunks(save(text, form), chunkBytes)).toBe(text);
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test('any mixture of carriage returns and line feeds reads as the rule says', async () => {
  const texts = fc.string({ unit: fc.constantFrom(...'ab\r\r\n'), maxLength: 60, size: 'max' });
  await fc.assert(
    fc.asyncProperty(texts, chunkSizes, async (text, chunkBytes) => {
      const expected = text.replace(/\r*\n|\r/g, '\n').replace(/[^\n]$/, '$&\n');
      expect(await readInChunks(Buffer.from(text), chunkBytes)).toBe(expected);
    }),
    { seed: 2, numRuns: 1000 },
  );
});

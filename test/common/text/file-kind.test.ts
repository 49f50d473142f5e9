import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { notTextReason } from '../../../common/text/file-kind.ts';
import { encoders } from './saved-forms.ts';

const reasonFor = (head: string | Buffer) => notTextReason(Buffer.from(head, 'latin1'))?.toString() ?? null;

test.each([
  ['rich text (RTF); save it as plain text', '{\\rtf1\\ansi 42}'],
  ['rich text', '\xef\xbb\xbf{\\rtf1\\ansi 42}'],
  ['a PDF', '%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj'],
  ['a Word document', 'PK\x03\x04\x14\0[Content_Types].xml\0\0word/document.xml'],
  ['a Word or Excel document', '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0'],
  ['an image', '\x89PNG\r\n\x1a\n\0\0\0\rIHDR'],
  ['an image', '\xff\xd8\xff\xe0\0\x10JFIF\0\x01'],
  ['an image', 'GIF89a\x01\0\x01\0\x80\0\0'],
  ['an image', 'BM\x46\0\0\0\0\0\0\0\x36\0\0\0'],
  ['a compiled program', 'MZ\x90\0\x03\0\0\0\x04\0\0\0'],
  ['a compiled program', '\xcf\xfa\xed\xfe\x0c\0\0\x01\0\0\0\0'],
  ['an archive', 'PK\x03\x04\x14\0\0\0\x08\0'],
  ['an archive', gzipSync('42\n')],
  ['an archive', `${'1.out'.padEnd(257, '\0')}ustar\0`],
  ['binary data', Buffer.from(Int32Array.from({ length: 100 }, (_, index) => index).buffer)],
  ['binary data', createHash('shake256', { outputLength: 4096 }).digest()],
])('%s', (reason, head) => {
  expect(reasonFor(head)).toContain(reason);
});

test.each([
  '',
  'MZ\n',
  'BM 12 7\n',
  'P1\n2 2\n0 1\n1 0\n',
  'GIF89a\n',
  'PK 3\n',
  'BZh9\n',
  '%PDF-like\n',
  '{\\rtf}\n',
  '42\n\0',
  '\x1b[32mOK\x1b[0m\n',
  'Zo\xeb\r\n\x1a',
])('%j is text', (head) => {
  expect(reasonFor(head)).toBeNull();
});

test.each(['utf8', 'utf16le', 'utf16be', 'utf32le', 'utf32be'])('%s is text, with or without a mark', (encoding) => {
  for (const text of ['7', 'MZ\n', 'Привет мир\n', '1. FREE\r\n'.repeat(900)]) {
    expect(notTextReason(encoders[encoding](text))).toBeNull();
    expect(notTextReason(encoders[encoding](`\ufeff${text}`))).toBeNull();
  }
});

import { z } from 'zod';
import { blankOr } from '../../base/fields.ts';

/** The code pages that spreadsheets save CSV in. A file's bytes do not tell which one it uses. */
const CODE_PAGES = {
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1257': 'Baltic',
  'windows-1258': 'Vietnamese',
  'windows-874': 'Thai',
  macintosh: 'Mac',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  shift_jis: 'Japanese',
  'euc-kr': 'Korean',
};

export type CodePage = keyof typeof CODE_PAGES;

export const encodingField = z.object({ encoding: blankOr(z.enum(Object.keys(CODE_PAGES) as CodePage[])) });

/** `stream` keeps Node 20 from reading Windows-1252 as Latin-1. */
export const decoded = (bytes: Buffer, codePage: CodePage): string =>
  new TextDecoder(codePage)
    .decode(bytes, { stream: true })
    .replace(/\r\n?/g, '\n')
    .replace(/\cZ\s*$/, '');

/** The first cell with a letter beyond ASCII, as each code page would have it. */
export function readings(bytes: Buffer): { codePage: string; name: string; sample: string }[] {
  const cell = /[^,;\t"\r\n]{0,30}[\x80-\xff][^,;\t"\r\n]{0,30}/.exec(
    bytes.toString('latin1', Math.max(0, bytes.findIndex((byte) => byte >= 0x80) - 30)),
  );
  const sample = Buffer.from(cell?.[0] ?? '', 'latin1');
  return Object.entries(CODE_PAGES).map(([codePage, name]) => ({
    codePage,
    name,
    sample: decoded(sample, codePage as CodePage),
  }));
}

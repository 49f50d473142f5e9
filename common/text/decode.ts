import { isAscii } from 'node:buffer';
import { viewOf } from './bytes.ts';
import { type Encoding, LAST_CODE_POINT } from './encoding.ts';
import type { Chunks, TextFile } from './text-file.ts';

/** Bytes 0x80 to 0x9F. The five that Windows-1252 leaves undefined keep their own values, and so stay distinct. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

export const BEYOND_WINDOWS_1252 = new RegExp(`[^\\0-\\x7f\\xa0-\\xff${WINDOWS_1252}]`);

/** The most that one byte grows by being decoded. */
const GROWTH = 3;

/** A range of the file as UTF-8. Nothing is replaced by U+FFFD, so different bytes never decode alike. */
export async function* decode(file: TextFile, start: number, end: number, changes?: Set<string>): Chunks {
  const { encoding } = file;
  let target: Buffer | undefined;
  for await (const chunk of file.chunks(start, end)) {
    if (encoding.unitBytes === 1 && (isAscii(chunk) || (await file.isUtf8()))) {
      yield chunk;
      continue;
    }
    target ??= Buffer.allocUnsafe(GROWTH * Math.min(file.chunkBytes, end - start));
    changes?.add(encoding.unitBytes === 1 ? 'Windows-1252 encoding' : `UTF-${encoding.unitBytes * 8} encoding`);
    const length = encoding.unitBytes === 1 ? fromWindows1252(chunk, target) : fromWide(chunk, encoding, target);
    yield target.subarray(0, length);
  }
}

function fromWindows1252(source: Buffer, target: Buffer): number {
  let length = 0;
  for (let at = 0; at < source.length; at++) {
    const byte = source[at] as number;
    length = writeUtf8(byte >= 0x80 && byte < 0xa0 ? WINDOWS_1252.charCodeAt(byte - 0x80) : byte, target, length);
  }
  return length;
}

function fromWide(source: Buffer, { unitBytes, bigEndian }: Encoding, target: Buffer): number {
  const view = viewOf(source);
  const end = source.length;
  let length = 0;
  let at = 0;
  for (; at + unitBytes <= end; at += unitBytes) {
    let code = unitBytes === 2 ? view.getUint16(at, !bigEndian) : view.getUint32(at, !bigEndian);
    if (unitBytes === 2 && (code & 0xfc00) === 0xd800 && at + 4 <= end) {
      const low = view.getUint16(at + 2, !bigEndian);
      if ((low & 0xfc00) === 0xdc00) {
        code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
        at += 2;
      }
    }
    if (code <= LAST_CODE_POINT) length = writeUtf8(code, target, length);
    else length = writeUndecodable(source.subarray(at, at + unitBytes), target, length);
  }
  return writeUndecodable(source.subarray(at), target, length);
}

/** Each byte becomes a lone surrogate of its own, which no valid text holds. */
function writeUndecodable(bytes: Buffer, target: Buffer, at: number): number {
  return bytes.reduce((end, byte) => writeUtf8(0xdc00 + byte, target, end), at);
}

/** Unlike `Buffer.write`, this keeps lone surrogates apart. It returns where the character ends. */
function writeUtf8(code: number, target: Buffer, at: number): number {
  if (code < 0x80) {
    target[at] = code;
    return at + 1;
  }
  const following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  target[at] = (0xff80 >> following) | (code >> (6 * following));
  for (let index = 1; index <= following; index++) {
    target[at + index] = 0x80 | ((code >> (6 * (following - index))) & 0x3f);
  }
  return at + following + 1;
}

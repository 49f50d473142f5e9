// Writes a zip as PKWARE's APPNOTE.TXT describes it, one piece for each that its reader asks for. yazl cannot: it takes
// time in the square of the number of entries, and writes the whole directory at once.

import { pipeline, Readable } from 'node:stream';
import { crc32, createDeflateRaw, deflateRawSync } from 'node:zlib';

export interface ZipEntry {
  path: string;
  /** Unix permissions. */
  mode: number;
  size: number;
  /** A buffer is compressed at once, so it must be small. */
  content: Buffer | AsyncIterable<Buffer> | Iterable<Buffer>;
}

interface Header {
  name: Buffer;
  mode: number;
  offset: number;
  method: number;
  /** The entry's checksum and sizes come after its data. */
  isStreamed: boolean;
  isZip64: boolean;
  crc: number;
  size: number;
  packedSize: number;
}

const SIGNATURES = {
  local: 0x04034b50,
  descriptor: 0x08074b50,
  directory: 0x02014b50,
  end: 0x06054b50,
  zip64End: 0x06064b50,
  zip64Locator: 0x07064b50,
};
const STORED = 0;
const DEFLATED = 8;
const FLAGS = { streamed: 1 << 3, utf8: 1 << 11 };
const VERSIONS = { plain: 20, zip64: 45, madeOnUnix: (3 << 8) | 45 };
const REGULAR_FILE = 0o100000;
const MAX_16 = 0xffff;
const MAX_32 = 0xffffffff;
/** Just under 4 GiB, as compressing can make a file a little larger. */
const ZIP64_FROM_BYTES = 0xf0000000;
/** For less than this, setting up the compressor costs more than it saves. */
const MIN_DEFLATED_BYTES = 256;
/** The lowest level packs text nearly as well, for a fraction of the processor time. */
const COMPRESSION = { level: 1 };

type Field = [bytes: 2 | 4 | 8, value: number];

function record(fields: Field[], ...tail: Buffer[]): Buffer {
  const head = Buffer.allocUnsafe(fields.reduce((sum, [bytes]) => sum + bytes, 0));
  let at = 0;
  for (const [bytes, value] of fields)
    at = bytes === 8 ? head.writeBigUInt64LE(BigInt(value), at) : head.writeUIntLE(value, at, bytes);
  return Buffer.concat([head, ...tail]);
}

const all = (bytes: Field[0], ...values: number[]): Field[] => values.map((value) => [bytes, value]);

function dosTime(now: Date): Field[] {
  const time = (now.getHours() << 11) | (now.getMinutes() << 5) | (now.getSeconds() >> 1);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  return all(2, time, date);
}

const zip64Extra = (values: number[]): Buffer =>
  record(values.length > 0 ? [...all(2, 1, 8 * values.length), ...all(8, ...values)] : []);

const zip64Sizes = ({ isZip64, size, packedSize }: Header): number[] => (isZip64 ? [size, packedSize] : []);

/** The fields that an entry's local header and its record in the directory share. */
function sharedFields(header: Header, time: Field[], extra: Buffer): Field[] {
  const { name, method, isStreamed, isZip64, crc, size, packedSize } = header;
  const version = extra.length > 0 ? VERSIONS.zip64 : VERSIONS.plain;
  return [
    ...all(2, version, FLAGS.utf8 | (isStreamed ? FLAGS.streamed : 0), method),
    ...time,
    ...all(4, crc, isZip64 ? MAX_32 : packedSize, isZip64 ? MAX_32 : size),
    ...all(2, name.length, extra.length),
  ];
}

function localHeader(header: Header, time: Field[]): Buffer {
  const extra = zip64Extra(zip64Sizes(header));
  return record([[4, SIGNATURES.local], ...sharedFields(header, time, extra)], header.name, extra);
}

function directoryRecord(header: Header, time: Field[]): Buffer {
  const { name, mode, offset } = header;
  const extra = zip64Extra([...zip64Sizes(header), ...(offset >= MAX_32 ? [offset] : [])]);
  const fields: Field[] = [
    [4, SIGNATURES.directory],
    [2, VERSIONS.madeOnUnix],
    ...sharedFields(header, time, extra),
    // No comment, the first disk, and no internal attributes.
    ...all(2, 0, 0, 0),
    ...all(4, (REGULAR_FILE | mode) * 2 ** 16, Math.min(offset, MAX_32)),
  ];
  return record(fields, name, extra);
}

function* endRecords(count: number, start: number, end: number): Iterable<Buffer> {
  if (count >= MAX_16 || end >= MAX_32) {
    const rest = record([
      ...all(2, VERSIONS.madeOnUnix, VERSIONS.zip64),
      ...all(4, 0, 0),
      ...all(8, count, count, end - start, start),
    ]);
    yield record([...all(4, SIGNATURES.zip64End), ...all(8, rest.length)], rest);
    yield record([...all(4, SIGNATURES.zip64Locator, 0), [8, end], [4, 1]]);
  }
  const shortCount = Math.min(count, MAX_16);
  yield record([
    [4, SIGNATURES.end],
    ...all(2, 0, 0, shortCount, shortCount),
    ...all(4, Math.min(end - start, MAX_32), Math.min(start, MAX_32)),
    [2, 0],
  ]);
}

/** Fills in the header's checksum and sizes as it goes. */
async function* entryPieces(header: Header, content: ZipEntry['content'], time: Field[]): AsyncIterable<Buffer> {
  if (Buffer.isBuffer(content)) {
    const packed = header.method === STORED ? content : deflateRawSync(content, COMPRESSION);
    Object.assign(header, { crc: crc32(content), size: content.length, packedSize: packed.length });
    yield Buffer.concat([localHeader(header, time), packed]);
    return;
  }
  yield localHeader(header, time);
  const measured = async function* (): AsyncIterable<Buffer> {
    for await (const chunk of content as AsyncIterable<Buffer>) {
      header.crc = crc32(chunk, header.crc);
      header.size += chunk.length;
      yield chunk;
    }
  };
  // An error reaches the loop through the last stream.
  const source = Readable.from(measured(), { objectMode: false });
  for await (const chunk of pipeline(source, createDeflateRaw(COMPRESSION), () => {})) {
    header.packedSize += chunk.length;
    yield chunk;
  }
  const sizes = all(header.isZip64 ? 8 : 4, header.packedSize, header.size);
  yield record([...all(4, SIGNATURES.descriptor, header.crc), ...sizes]);
}

/** Setters choose some names, and none may lead out of the folder that the zip is unpacked into. */
function nameOf(path: string): Buffer {
  const name = path.replaceAll('\\', '/');
  if (/^(\/|[a-z]:)|(^|\/)\.\.(\/|$)/i.test(name)) throw new Error(`The path ${name} leads out of its zip.`);
  return Buffer.from(name);
}

export async function* writeZip(
  entries: AsyncIterable<ZipEntry> | Iterable<ZipEntry>,
  modifiedAt: Date,
): AsyncIterable<Buffer> {
  const time = dosTime(modifiedAt);
  const headers = [] as Header[];
  let offset = 0;
  for await (const { path, mode, size, content } of entries) {
    const isStreamed = !Buffer.isBuffer(content);
    const method = isStreamed || size >= MIN_DEFLATED_BYTES ? DEFLATED : STORED;
    const isZip64 = size >= ZIP64_FROM_BYTES;
    const header = { name: nameOf(path), mode, offset, method, isStreamed, isZip64, crc: 0, size: 0, packedSize: 0 };
    headers.push(header);
    for await (const piece of entryPieces(header, content, time)) {
      offset += piece.length;
      yield piece;
    }
  }
  const start = offset;
  for (const header of headers) {
    const piece = directoryRecord(header, time);
    offset += piece.length;
    yield piece;
  }
  yield* endRecords(headers.length, start, offset);
}

import { crc32 } from 'node:zlib';
import type { Entry, Options, ZipFile } from 'yauzl';
import type { BlobRef, Chunks } from '../../../common/blobs/blobs.ts';
import type { FileData } from '../../../common/text/file-data.ts';
import { HEAD_BYTES, notTextReason } from '../../../common/text/file-kind.ts';
import { inEnglishOr, own, say, type Text } from '../../../common/words/say.ts';
import { invalid, Refusal } from '../refusal.ts';
import type { Allowance, StagedFile, Staging } from './staging.ts';

const MAX_HEADER_BYTES = 4096;
const FIRST_LINE_BYTES = 60;
const FILE_TYPE_BITS = 0o170000;
const LINK_TYPE = 0o120000;
const OFFICE_PARTS = ['[Content_Types].xml', 'META-INF/manifest.xml', 'Index/Document.iwa'];

export function archiveKind({ head }: StagedFile): 'zip' | 'gzip' | null {
  const start = head.toString('hex', 0, 4);
  if (start === '504b0304' || start === '504b0506') return 'zip';
  return start.startsWith('1f8b08') ? 'gzip' : null;
}

export function asRefusal(error: unknown, archive: StagedFile): unknown {
  if (error instanceof Refusal || (error as NodeJS.ErrnoException).syscall) return error;
  return invalid(
    say('{file} cannot be unpacked{cause}. Pack it again, or send the files as they are.', {
      file: own(archive.name),
      cause: inEnglishOr(` (${(error as Error).message})`, ''),
    }),
  );
}

export const within = (name: string, archive: StagedFile): Text =>
  say('{file} in {archive}', { file: own(name), archive: own(archive.name) });

export const linkRefusal = (name: string, archive: StagedFile): Refusal =>
  invalid(say('{file} is a link. Pack the file that it points to instead.', { file: within(name, archive) }));

/** The caller must close the zip. */
export async function openZip(data: FileData, options?: Options): Promise<ZipFile> {
  const { openPromise, fromBufferPromise } = await import('yauzl');
  return typeof data === 'string'
    ? openPromise(data, { autoClose: false, ...options })
    : fromBufferPromise(data, options);
}

/** Opens the stream only when it is read: an error on a stream that nobody is reading would end the process. */
export async function* unpackEntry(zip: ZipFile, entry: Entry): AsyncIterable<Buffer> {
  let checksum = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  // yauzl leaves this check to its caller.
  if (checksum !== entry.crc32) throw new Error('its checksum is wrong');
}

export const isLink = (entry: Entry): boolean => ((entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === LINK_TYPE;

async function filesIn(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  let packedBytes = 0;
  for await (const entry of zip.eachEntry()) {
    if (entry.fileNameLength + entry.extraFieldLength + entry.fileCommentLength > MAX_HEADER_BYTES) {
      throw new Error(`a file's name and notes take more than ${MAX_HEADER_BYTES} bytes`);
    }
    // Otherwise one long stream that unpacks to nothing could be unpacked once for each name.
    packedBytes += entry.compressedSize;
    if (packedBytes > zip.fileSize) throw new Error('its files overlap');
    // The extra fields have been read by now, and can be hundreds of objects for each file.
    entry.extraFields = [];
    if (!entry.fileName.endsWith('/')) entries.push(entry);
  }
  return entries;
}

export function unzip(
  archive: StagedFile,
  staging: Staging,
  allowance: Allowance,
  isWanted: (path: string) => boolean,
): Promise<StagedFile[]> {
  return readZip(archive, allowance, isWanted, (name, content) => staging.add(name, content));
}

export interface ListedFile {
  name: string;
  size: number;
  /** The file's first line, cut short. Null if the file is not text. */
  firstLine: string | null;
}

/** Reads every wanted file through, so that a damaged zip is refused, and stores none. */
export function listZip(
  archive: StagedFile,
  allowance: Allowance,
  isWanted: (path: string) => boolean,
): Promise<ListedFile[]> {
  return readZip(archive, allowance, isWanted, async (name, content) => {
    let head = Buffer.alloc(0);
    let size = 0;
    for await (const chunk of content) {
      if (size < HEAD_BYTES) head = Buffer.concat([head, chunk]);
      size += chunk.length;
    }
    const [line = ''] = head.toString('utf8', 0, FIRST_LINE_BYTES).split(/[\r\n]/);
    return { name, size, firstLine: notTextReason(head) ? null : line.replace(/[\0\ufeff\ufffd]/g, '') };
  });
}

/** The name under which a zip's file is staged or listed. */
export const unpackedName = (path: string): string => path.replace(/\p{Cc}/gu, '').slice(-300);

async function readZip<Result>(
  archive: StagedFile,
  allowance: Allowance,
  isWanted: (path: string) => boolean,
  read: (name: string, content: Chunks) => Promise<Result>,
): Promise<Result[]> {
  const zip = await openZip(archive.data).catch((error: unknown) => {
    throw asRefusal(error, archive);
  });
  try {
    allowance.list(own(archive.name), zip.entryCount);
    const entries = await filesIn(zip);
    if (entries.some(({ fileName }) => OFFICE_PARTS.includes(fileName))) {
      throw invalid(
        say('{file} is a Word or other office document; save it as plain text.', { file: own(archive.name) }),
      );
    }
    const chosen = entries.filter(({ fileName }) => isWanted(fileName));

    // The sizes that the archive declares allow a refusal before any work, and yauzl holds it to them.
    let declared = 0;
    for (const entry of chosen) {
      if (entry.isEncrypted())
        throw invalid(say('{file} has a password. Pack it again without one.', { file: own(archive.name) }));
      if (isLink(entry)) {
        throw linkRefusal(entry.fileName, archive);
      }
      declared += entry.uncompressedSize;
      allowance.check(within(entry.fileName, archive), entry.uncompressedSize, declared);
    }
    const files: Result[] = [];
    for (const entry of chosen) {
      const name = unpackedName(entry.fileName);
      files.push(await read(name, allowance.meter(name, unpackEntry(zip, entry))));
    }
    return files;
  } catch (error) {
    throw asRefusal(error, archive);
  } finally {
    zip.close();
  }
}

/** A file's content in an archive: a stored blob, or a small text made for it. */
export type ZipEntries = Map<string, BlobRef | string>;

import { isUtf8 } from 'node:buffer';
import { text } from 'node:stream/consumers';
import { getFileNameLowLevel, type Entry as ZipEntry, type ZipFile } from 'yauzl';
import type { FileData } from '../../../common/text/file-data.ts';
import { invalid, Refusal } from '../../base/refusal.ts';
import { isLink, openZip, unpackEntry } from '../../base/uploads/archives.ts';
import { type FileEntry, type FolderEntry, folderOf, type LinkEntry, notAPackage, tooManyFiles } from './entries.ts';

/** Folders and clutter are not counted as files, but listing them takes time too. */
const ENTRIES_PER_FILE = 4;
const MAX_LINK_LENGTH = 4096;

/** The zip stays open until `use` is done with it. */
export async function withZipFolder<Result>(
  data: FileData,
  mostFiles: number,
  use: (folder: FolderEntry) => Promise<Result>,
): Promise<Result> {
  const zip = await openZip(data, { decodeStrings: false }).catch(() => {
    throw notAPackage('This file is not a zip, or is cut short. Give a zip of the package, or its folder.');
  });
  try {
    if (zip.entryCount > mostFiles * ENTRIES_PER_FILE) throw tooManyFiles(mostFiles);
    return await use(await folderOf(await list(zip).catch(damaged('The zip'))));
  } finally {
    zip.close();
  }
}

function damaged(what: string): (error: unknown) => never {
  return (error) => {
    if (error instanceof Refusal) throw error;
    throw invalid(`${what} cannot be unpacked (${(error as Error).message}). Pack the package again as a zip.`);
  };
}

async function list(zip: ZipFile): Promise<[string, FileEntry | LinkEntry][]> {
  const files: [string, FileEntry | LinkEntry][] = [];
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    if (/[/\\]$/.test(name)) continue;
    if (entry.isEncrypted()) throw invalid('The zip has a password. Pack it again without one.');
    const open = (): AsyncIterable<Buffer> => contentOf(zip, entry, name);
    const size = entry.uncompressedSize;
    if (isLink(entry) && size > MAX_LINK_LENGTH) throw invalid(`The link ${name} is too long to be a path. Remove it.`);
    files.push([name, isLink(entry) ? { kind: 'link', target: () => text(open()) } : { kind: 'file', size, open }]);
  }
  return files;
}

/** A Mac writes names in UTF-8 without saying so. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: ZipEntry): string {
  if (isUtf8(fileNameRaw)) return fileNameRaw.toString();
  return getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
}

/** yauzl stops a file at the size that the zip declares, so limits checked against that size hold. */
async function* contentOf(zip: ZipFile, entry: ZipEntry, name: string): AsyncIterable<Buffer> {
  try {
    yield* unpackEntry(zip, entry);
  } catch (error) {
    damaged(`${name} in the zip`)(error);
  }
}

import type { Chunks } from '../../../common/blobs/blobs.ts';
import { pace } from '../../../common/text/pace.ts';
import { invalid, Refusal, tooLarge } from '../../base/refusal.ts';

export interface FileEntry {
  kind: 'file';
  size: number;
  open(): Chunks;
}

export interface LinkEntry {
  kind: 'link';
  target(): Promise<string>;
}

export interface FolderEntry {
  kind: 'folder';
  children(): Promise<Map<string, Entry>>;
}

/** What a folder on disk, a zip and an upload have in common. Nothing is read until it is asked for. */
export type Entry = FileEntry | LinkEntry | FolderEntry;

export const MAX_FOLDER_DEPTH = 32;

/** What operating systems, editors and tools leave behind. Polygon keeps statements in folders called `.html` and `.pdf`. */
export const isClutter = (name: string): boolean =>
  /^(\.(?!(html|pdf)$)|(__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini|Icon\r)$)/i.test(name);

export const notAPackage = (message: string): Refusal => new Refusal(400, 'not-a-package', message);

export const runsContestants = (path: string, kind: string): Refusal =>
  invalid(
    `${path}: this problem is ${kind}, so judging it means running the contestant's program, ` +
      'which this judge never does. Choose a problem with one output for each input.',
  );

export const tooManyFiles = (limit: number): Refusal =>
  tooLarge(`The package holds more files than the limit of ${limit}. Remove some, or raise LINEJUDGE_PACKAGE_FILES.`);

export const nestedTooDeeply = (path: string): Refusal =>
  invalid(`${path.slice(0, 200)} lies more than ${MAX_FOLDER_DEPTH} folders deep. Move it up.`);

function namesIn(path: string): string[] {
  const names = path.split(/[/\\]/);
  if (/^([a-z]:|[/\\])/i.test(path) || names.includes('..')) {
    throw invalid(`The path ${path} leads out of the package. Pack the package's own folder, with relative paths.`);
  }
  if (names.length > MAX_FOLDER_DEPTH) throw nestedTooDeeply(path);
  return names.filter((name) => name !== '' && name !== '.');
}

/** Arranges a flat list, as a zip or an upload gives it, into folders. */
export async function folderOf(files: [path: string, entry: FileEntry | LinkEntry][]): Promise<FolderEntry> {
  const top = new Map<string, Entry>();
  for (const [path, entry] of files) {
    await pace();
    const names = namesIn(path);
    if (names.some(isClutter)) continue;
    let siblings = top;
    for (const [depth, name] of names.entries()) {
      const isLast = depth === names.length - 1;
      const existing = siblings.get(name);
      if (existing && (isLast || existing.kind !== 'folder')) {
        throw invalid(`${names.slice(0, depth + 1).join('/')} is in the package twice. Keep one, and pack it again.`);
      }
      const placed = existing ?? (isLast ? entry : folderHolding(new Map()));
      siblings.set(name, placed);
      if (placed.kind === 'folder') siblings = await placed.children();
    }
  }
  return folderHolding(top);
}

export const folderHolding = (children: Map<string, Entry>): FolderEntry => ({
  kind: 'folder',
  children: async () => children,
});

// The files that were chosen or dropped for an upload, and the test cases that were picked for them by hand.

import { ASSIGNED_FIELD, isClutter, mayBeOutput } from '../../common/match-names.ts';

export interface ChosenFile {
  file: File;
  /** Its name, after the folders that it was found in. */
  path: string;
}

export interface Choice {
  files: ChosenFile[];
  /** By the path of a file, or of one inside a zip: its test case, or an empty string to leave it out. */
  assigned: Map<string, string>;
}

/** A folder is sent for its outputs, so the inputs and programs beside them are passed over. */
const isWanted = ({ file, path }: ChosenFile): boolean => (path === file.name ? !isClutter(path) : mayBeOutput(path));

export const choiceOf = (files: ChosenFile[]): Choice => ({ files: files.filter(isWanted), assigned: new Map() });

export const pickedIn = ({ files }: HTMLInputElement): ChosenFile[] =>
  [...(files ?? [])].map((file) => ({ file, path: file.webkitRelativePath || file.name }));

/** A folder that was dropped by mistake may be huge, so no more than this is read of it. */
const MAX_ENTRIES = 20_000;

export async function droppedIn({ items, files }: DataTransfer): Promise<ChosenFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return [...files].map((file) => ({ file, path: file.name }));
  const found: ChosenFile[] = [];
  for (const entry of entries) {
    if (entry.isFile) {
      const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
      found.push({ file, path: entry.fullPath.slice(1) });
    } else if (entries.length < MAX_ENTRIES && !isClutter(entry.name)) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const readSome = (): Promise<FileSystemEntry[]> => new Promise((...ends) => reader.readEntries(...ends));
      for (let some = await readSome(); some.length > 0; some = await readSome()) entries.push(...some);
    }
  }
  return found;
}

/** `tests` has each plain file's test case, by path. The server sees no folders, so it is told. */
export function addChoice(body: FormData, { files, assigned }: Choice, tests: Map<string, string>): void {
  body.delete('files');
  for (const { file, path } of files)
    if (assigned.get(path) !== '') body.append(tests.get(path) ?? 'files', file, file.name);
  if (assigned.size > 0) body.set(ASSIGNED_FIELD, JSON.stringify([...assigned]));
}

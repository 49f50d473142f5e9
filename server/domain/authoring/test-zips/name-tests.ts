import { groupedBy } from '../../../../common/grouped-by.ts';
import { type FileName, mentionsSample } from './file-names.ts';

/** How many folders at the start all these paths have in common. */
export function sharedFolders([first = [], ...others]: string[][]): number {
  const parting = first.findIndex((folder, depth) => others.some((other) => other[depth] !== folder));
  return parting === -1 ? first.length : parting;
}

const asTestName = (parts: string[]): string =>
  parts
    .map((part) =>
      part
        .normalize('NFKD')
        .replace(/\p{M}/gu, '')
        .replace(/[^\w.-]+/g, '_')
        .replace(/^[_.-]+|[_.-]+$/g, ''),
    )
    .filter(Boolean)
    .join('-');

/** Names each test case after its input. Where that is not enough, the folders come first: `subtask2-01`. */
export function nameTests(inputs: FileName[]): Map<FileName, string> {
  const names = new Map<FileName, string>();
  for (const [kind, files] of groupedBy(inputs, ({ kind }) => kind)) {
    const plain = new Set(files.map(({ stem }) => asTestName([stem]).toLowerCase()));
    const needsFolders = plain.size < files.length;
    const shared = sharedFolders(files.map(({ folders }) => folders));
    for (const file of files) {
      const { folders, stem } = file;
      const name = asTestName([...(needsFolders ? folders.slice(shared) : []), stem]);
      const isUnmarkedSample = kind === 'sample' && !mentionsSample(name);
      names.set(file, asTestName([isUnmarkedSample ? 'sample' : '', name]) || asTestName(folders.slice(-1)) || '1');
    }
  }
  return names;
}

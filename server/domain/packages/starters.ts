// A package's `starters/` has at most one file for each of the editor's languages, under any name.

import { EDITOR_LANGUAGE_IDS, EDITOR_LANGUAGES, MAX_CODE_BYTES } from '../../../common/editor.ts';
import { formatBytes } from '../../../common/format-bytes.ts';
import { invalid, tooLarge } from '../../base/refusal.ts';
import type { ZipEntries } from '../../base/uploads/archives.ts';
import type { Statement } from '../problems/model.ts';
import type { PackageFiles } from './package-files.ts';

export async function readStarters(files: PackageFiles): Promise<Pick<Statement, 'starters'>> {
  const starters: Statement['starters'] = {};
  for (const language of EDITOR_LANGUAGE_IDS) {
    const { name, extension } = EDITOR_LANGUAGES[language];
    const [path, another] = files.below('starters').filter((one) => one.toLowerCase().endsWith(extension));
    if (!path) continue;
    if (another) throw invalid(`${path} and ${another} are both starters in ${name}. Keep one.`);
    const text = (await files.text(path)).replace(/\r\n?/g, '\n');
    if (Buffer.byteLength(text) > MAX_CODE_BYTES)
      throw tooLarge(`${path} is larger than the limit of ${formatBytes(MAX_CODE_BYTES)} for a starter. Shorten it.`);
    starters[language] = text;
  }
  return Object.keys(starters).length > 0 ? { starters } : {};
}

export function exportStarters({ starters = {} }: Statement, entries: ZipEntries): void {
  for (const language of EDITOR_LANGUAGE_IDS) {
    const text = starters[language];
    if (text !== undefined) entries.set(`starters/starter${EDITOR_LANGUAGES[language].extension}`, text);
  }
}

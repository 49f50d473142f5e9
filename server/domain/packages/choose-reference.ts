import { posix } from 'node:path';
import type { LanguageId, Program } from '../../../common/programs/program.ts';
import { findTool } from '../../../common/programs/toolchain.ts';

const FASTEST_FIRST: LanguageId[] = [
  'cpp',
  'c',
  'rust',
  'binary',
  'java',
  'typescript',
  'javascript',
  'python',
  'script',
];
const SOUNDS_SLOW = /slow|brute|naive|quadratic/i;
const SOUNDS_OFFICIAL = /reference|model|official|main|jury|judge/i;

/** The accepted solver that is likeliest to build on this machine and to run quickly. */
export async function chooseReference(accepted: Program[]): Promise<Program | null> {
  const missing = new Set<LanguageId>();
  for (const language of new Set(accepted.map(({ language }) => language))) {
    if (!(await findTool(language))) missing.add(language);
  }
  const named = (pattern: RegExp, { path }: Program): number => Number(pattern.test(posix.basename(path)));
  const ranked = accepted.toSorted(
    (a, b) =>
      Number(missing.has(a.language)) - Number(missing.has(b.language)) ||
      named(SOUNDS_SLOW, a) - named(SOUNDS_SLOW, b) ||
      FASTEST_FIRST.indexOf(a.language) - FASTEST_FIRST.indexOf(b.language) ||
      named(SOUNDS_OFFICIAL, b) - named(SOUNDS_OFFICIAL, a),
  );
  return ranked[0] ?? null;
}

import { posix } from 'node:path';
import { LANGUAGES, languageOfFile } from '../../../common/programs/languages.ts';
import type { LanguageId } from '../../../common/programs/program.ts';

export const isHeader = (path: string): boolean => /\.(h|hh|hpp|hxx)$/.test(path);

export const isTestlib = (path: string): boolean => posix.basename(path) === 'testlib.h';

/** Whether `path` is `place` itself, or lies below it. */
export const isAt = (path: string, place: string): boolean => path === place || path.startsWith(`${place}/`);

/** The programs directly in a folder: each of its files and folders, apart from headers. */
export function programsIn(folder: string, paths: string[]): string[] {
  const depth = folder.split('/').length + 1;
  const inside = paths.filter((path) => path.startsWith(`${folder}/`));
  return [...new Set(inside.map((path) => path.split('/', depth).join('/')))].filter((path) => !isHeader(path));
}

/** Null if the program's files are in no supported language, or in several. */
export function languageOfProgram(program: string, paths: string[]): LanguageId | null {
  const own = paths.filter((path) => isAt(path, program));
  if (own.includes(`${program}/build`) || own.includes(`${program}/run`)) return 'script';
  const [language = null, another] = new Set(own.flatMap((path) => languageOfFile(path) ?? []));
  return another ? null : language;
}

/** The headers or shared modules that a program takes along from outside itself. */
export function usualCompanions(program: string, language: LanguageId, paths: string[]): string[] {
  if (LANGUAGES[language].compile === 'bundle') {
    return paths.filter((path) => path.startsWith('lib/') && !isAt(path, program));
  }
  const takesHeaders = (language === 'c' || language === 'cpp') && paths.includes(program);
  return takesHeaders ? paths.filter((path) => isHeader(path) && posix.dirname(path) === posix.dirname(program)) : [];
}

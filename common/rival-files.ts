// Finds the files that compete for a test case. The upload page and the command line both ask their user to choose.

import { groupedBy } from './grouped-by.ts';
import type { Matcher } from './match-names.ts';

export interface Rivals {
  test: string;
  paths: string[];
}

const VERSION_NUMBER = /(\p{L})[\s._-]*v?\d+(\.\p{L}+)?$/u;

/** The test case that a file would match without its version number, as `b2.txt` would `b_read_on`. It is only a guess. */
export function likelyTestOf(match: Matcher, path: string): string | null {
  const [test = null, another] = match(path.replace(VERSION_NUMBER, '$1$2'));
  return another ? null : test;
}

/** The files by their test case. Those without one are left out. */
export const byTestCase = (files: { path: string; test: string | null }[]): Rivals[] =>
  [...groupedBy(files, ({ test }) => test)].flatMap(([test, group]) =>
    test ? { test, paths: group.map(({ path }) => path) } : [],
  );

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1) || './';

/** The folders that hold outputs for several of the same test cases, as `run1/` and `run2/` would. */
export function rivalFolders(groups: Rivals[]): string[] {
  const shared = groups.map(({ paths }) => [...new Set(paths.map(folderOf))]).filter(({ length }) => length > 1);
  return shared.length > 1 ? [...new Set(shared.flat())].sort() : [];
}

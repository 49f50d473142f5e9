import { posix } from 'node:path';
import { someOf } from '../../../common/verify/some-of.ts';
import type { PackageFiles } from './package-files.ts';

const UNHONOURED: [paths: RegExp, note: string][] = [
  [/^graders?\//, 'graders/: custom graders are not run. Groups are scored by sum, average, least or greatest.'],
  [/^include\//, 'include/: these files are not added to solvers, so a solver that needs them will fail.'],
  [/^static_validator\//, "static_validator/: it is not run, as the judge never sees a contestant's code."],
  [/^generators\//, 'generators/: a generator is run only if linejudge.yaml names it, so files here are left out.'],
  [/^data\/.*\.files\//, 'data/: the .files folders of test cases reach neither solvers nor contestants.'],
  [
    /^submissions\/submissions\.yaml$/,
    "submissions/submissions.yaml is not read: a solver's folder says what is expected.",
  ],
];

/** Run once all else is read, so that no file of the package is dropped without a word. */
export function noteUnusedFiles(files: PackageFiles): void {
  if (files.has('LEFT-OUT.txt')) files.doubt('This export is not whole. Its LEFT-OUT.txt says what it lacks.');
  for (const [pattern, note] of UNHONOURED) {
    const matching = files.unused().filter((path) => pattern.test(path));
    files.leaveOut(matching, note);
  }
  const unused = files.unused();
  files.leaveOut(unused, `These files are not used: ${someOf([...new Set(unused.map(shortened))])}.`);
}

/** Side files come by the hundred, so they are named by kind. */
function shortened(path: string): string {
  const [, folder] = /^(data\/[^/]+)\//.exec(path) ?? [];
  const extension = posix.extname(path);
  return folder && extension ? `*${extension} in ${folder}` : path;
}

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

/** Settings under a name that is not read, such as testdata.yml or a second file for one group. */
const SETTINGS = /^(data\/(sample|secret)\/.+|data\/[^/]+|(problem|linejudge))\.ya?ml$/i;

/** Inputs in a folder that the format does not have. Those for trying out validators are never judged. */
const STRAY_INPUT = /^data\/(?!(invalid|valid)_|bad\/|fuzz\/|testing_tool_test\/).*\.in$/;

/** Run once all else is read, so that no file of the package is dropped without a word. */
export function noteUnusedFiles(files: PackageFiles): void {
  if (files.has('LEFT-OUT.txt')) files.doubt('This export is not whole. Its LEFT-OUT.txt says what it lacks.');
  for (const [pattern, note] of UNHONOURED) {
    const matching = files.unused().filter((path) => pattern.test(path));
    files.leaveOut(matching, note);
  }
  const strays = files.has('problem.yaml')
    ? files.unused().filter((path) => SETTINGS.test(path) || STRAY_INPUT.test(path))
    : [];
  const note = `These files are not read under such a name or in such a place, and may bear on scores: ${someOf(strays)}.`;
  files.leaveOut(strays, note);
  if (strays.length > 0) files.doubt(note);
  const unused = files.unused();
  files.leaveOut(unused, `These files are not used: ${someOf([...new Set(unused.map(shortened))])}.`);
}

/** There may be hundreds of side files, so they are named by kind. */
function shortened(path: string): string {
  const [, folder] = /^(data\/[^/]+)\//.exec(path) ?? [];
  const extension = posix.extname(path);
  return folder && extension ? `*${extension} in ${folder}` : path;
}

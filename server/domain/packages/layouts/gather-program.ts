// Outside layouts keep many programs in one folder. Here each gets a folder of its own, with just what it needs.
import { posix } from 'node:path';
import { languageOfFile } from '../../../../common/programs/languages.ts';
import type { Program } from '../../../../common/programs/program.ts';
import type { PackageFiles } from '../package-files.ts';
import { isTestlib } from '../program-layout.ts';
import { isPython2 } from '../read-program.ts';
import type { Description } from './description.ts';

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([\w./+-]+)[">]/gm;
const IMPORT = /^[ \t]*(?:from|import)[ \t]+(\w+)/gm;

/** A program's source files, by their places in its folder. */
async function sourcesFor(files: PackageFiles, mains: string[]): Promise<Map<string, string>> {
  const testlib = files.paths.find(isTestlib);
  const placed = new Map(mains.map((path) => [path, path]));
  // A map's iterator visits what is added meanwhile.
  for (const [place, path] of placed) {
    const isPython = languageOfFile(path) === 'python';
    for (const [, name = ''] of (await files.startOf(path)).matchAll(isPython ? IMPORT : INCLUDE)) {
      const beside = (from: string): string => posix.join(posix.dirname(from), isPython ? `${name}.py` : name);
      const near = [path, ...mains].map(beside).find((one) => files.has(one));
      const elsewhere = isTestlib(name) ? testlib : undefined;
      // An included source would be compiled a second time.
      if (near && (isPython || !languageOfFile(near))) placed.set(near, near);
      else if (elsewhere) placed.set(posix.join(posix.dirname(place), 'testlib.h'), elsewhere);
    }
  }
  return placed;
}

const PYTHON_START = (main: string): string => `import os, runpy, sys
main = os.path.join(os.path.dirname(os.path.abspath(__file__)), ${JSON.stringify(main)})
sys.path.insert(0, os.path.dirname(main))
`;

const PYTHON_RUN = "runpy.run_path(main, run_name='__main__')\n";

/** A validator is not asked about an input that has this argument. */
export const UNCHECKED = '--unchecked';

const PYTHON_VALIDATE = `if '${UNCHECKED}' in sys.argv:
    sys.exit(42)
with open('input.txt', 'w') as copy:
    copy.write(sys.stdin.read())
sys.stdin = open('input.txt')
try:
    ${PYTHON_RUN}except SystemExit as ending:
    if ending.code:
        raise
sys.exit(42)
`;

const filesAsStreams = ({ input, output }: NonNullable<Description['solverFiles']>): string => `#include <stdio.h>
#include <unistd.h>
static int printed;
static void copy(int from, int to) {
  char buffer[65536];
  for (ssize_t size; (size = read(from, buffer, sizeof buffer)) > 0;) if (write(to, buffer, size) != size) _exit(1);
}
__attribute__((constructor(101))) static void before(void) {
  FILE *file = fopen(${JSON.stringify(input)}, "w");
  if (file) copy(0, fileno(file)), fclose(file);
  lseek(0, 0, SEEK_SET);
  printed = dup(1);
}
__attribute__((destructor(101))) static void after(void) {
  fflush(NULL);
  FILE *file = fopen(${JSON.stringify(output)}, "r");
  if (file) copy(fileno(file), printed);
}
`;

type Needs = Pick<Description, 'grader' | 'solverFiles'> & { validates?: boolean };

/** Null if the judge cannot run the program in that role. `role` is the folder in which an export puts it. */
export async function gatherProgram(
  files: PackageFiles,
  main: string,
  role: string,
  needs: Needs = {},
): Promise<Program | null> {
  const written = languageOfFile(main);
  if (!written || !files.has(main)) return null;
  const isPython = written === 'python';
  const isCompiled = written === 'c' || written === 'cpp';
  const language = isPython && isPython2(await files.startOf(main)) ? 'python2' : written;
  if ((needs.grader && written !== 'cpp') || (needs.solverFiles && !isCompiled)) return null;
  const sources = await sourcesFor(files, needs.grader ? [main, needs.grader] : [main]);
  // Apart from Python ones, only testlib's validators are known to exit with 0.
  if (needs.validates && language !== 'python' && ![...sources.keys()].some(isTestlib)) return null;

  const path = `${role}/${posix.basename(main).replace(/[^\w-]/g, '_')}`;
  const hashes: Program['files'] = {};
  for (const [place, source] of sources) hashes[`${path}/${place}`] = (await files.takeAsItIs(source)).hash;
  const add = async (name: string, text: string): Promise<void> => {
    hashes[`${path}/${name}`] = (await files.takeText(name, text)).hash;
  };
  if (isPython) await add('__main__.py', PYTHON_START(main) + (needs.validates ? PYTHON_VALIDATE : PYTHON_RUN));
  if (needs.solverFiles) await add(`~streams${posix.extname(main)}`, filesAsStreams(needs.solverFiles));
  return { path, language, files: hashes };
}

/** The source that a compiled program of this name is built from. */
export const sourceNamed = (files: PackageFiles, ...stems: string[]): string | undefined =>
  stems
    .flatMap((stem) => files.withStem(stem).filter(languageOfFile))
    .sort((a, b) => Number(languageOfFile(b) === 'cpp') - Number(languageOfFile(a) === 'cpp'))[0];

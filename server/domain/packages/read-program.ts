import { BUILD_AT_HOME, CARGO_FILE, isLinuxBinary } from '../../../common/programs/binaries.ts';
import { languageOfFile } from '../../../common/programs/languages.ts';
import type { LanguageId, Program } from '../../../common/programs/program.ts';
import { invalid } from '../../base/refusal.ts';
import { withConstants } from './constants.ts';
import type { OpenPackage } from './open-package.ts';
import type { PackageFiles } from './package-files.ts';
import { isAt, isHeader, isTestlib, languageOfProgram, usualCompanions } from './program-layout.ts';

export const OUR_LANGUAGES = 'TypeScript, JavaScript, Python 3, C, C++, Java or Rust';

const INCLUDES_TESTLIB = /^[ \t]*#[ \t]*include[ \t]*["<]([\w./]*\/)?testlib\.h[">]/m;
const PYTHON_2_PRINT = /^[ \t]*print[ \t]+[\w"']/m;

export function isPython2(source: string): boolean {
  const version = /^#!.*(?:python|pypy)([23])/.exec(source)?.[1];
  if (/^[ \t]*print[ \t]*>>/m.test(source)) return true;
  return version ? version === '2' : PYTHON_2_PRINT.test(source) && !source.includes('print(');
}

/** Plain rustc builds only a project that is one program, and needs no crates. */
async function needsCargo(files: PackageFiles, path: string): Promise<boolean> {
  const manifest = `${path}/${CARGO_FILE}`;
  if (!files.has(manifest) || languageOfProgram(path, files.paths) === 'script') return false;
  const isOneProgram = files.has(`${path}/src/main.rs`) && !files.has(`${path}/src/lib.rs`);
  return !isOneProgram || /^\[dependencies(\.|\]\s*^\w)/m.test(await files.startOf(manifest));
}

export async function refuseCargoProject(files: PackageFiles, path: string): Promise<void> {
  if (await needsCargo(files, path))
    throw invalid(`${path} is a Cargo project, whose crates the judge cannot fetch. ${BUILD_AT_HOME}`);
}

async function isBinary(files: PackageFiles, path: string): Promise<boolean> {
  const [only, another] = files.paths.filter((file) => isAt(file, path));
  return only !== undefined && !another && isLinuxBinary(await files.headOf(only));
}

export async function languageOf(files: PackageFiles, path: string): Promise<LanguageId | null> {
  if (await needsCargo(files, path)) return null;
  const language = languageOfProgram(path, files.paths) ?? ((await isBinary(files, path)) ? 'binary' : null);
  for (const file of language === 'python'
    ? files.paths.filter((file) => isAt(file, path) && languageOfFile(file))
    : [])
    if (isPython2(await files.startOf(file))) return 'python2';
  return language;
}

/** Legacy folders get their present names, so that a problem's paths are the same after an export. */
const modernPath = (path: string): string =>
  path.replace(/^input_format_validators\//, 'input_validators/').replace(/^output_validators\//, 'output_validator/');

/** Whether the judge can run the program at `path`. Few machines have Python 2, so it is only for what cannot be left out. */
export async function isSupported({ files }: OpenPackage, path: string): Promise<boolean> {
  return ![null, 'python2'].includes(await languageOf(files, path));
}

export async function includesTestlib(files: PackageFiles, path: string): Promise<boolean> {
  for (const file of files.paths.filter((file) => isAt(file, path) && !isTestlib(file))) {
    if (INCLUDES_TESTLIB.test(await files.startOf(file))) return true;
  }
  return false;
}

export async function readProgram(open: OpenPackage, path: string): Promise<Program> {
  const { files, settings } = open;
  const language = await languageOf(files, path);
  if (!language) {
    await refuseCargoProject(files, path);
    const fault = files.paths.some((file) => isAt(file, path)) ? `is not in ${OUR_LANGUAGES}` : 'is not in the package';
    throw invalid(`linejudge.yaml names the program ${path}, which ${fault}. Name another.`);
  }
  const listed = Object.hasOwn(settings.companions, path) ? settings.companions[path] : undefined;
  const missing = listed?.find((file) => !files.has(file));
  if (missing) throw invalid(`linejudge.yaml: companions: ${path}: There is no ${missing}. Add it, or unlist it.`);

  let companions = listed ?? usualCompanions(path, language, files.paths);
  // A validator that has testlib.h among its files is held to testlib's exit codes, so it must really use it.
  if (!listed && /^input_/.test(path) && !(await includesTestlib(files, path))) {
    companions = companions.filter((file) => !isTestlib(file));
  }
  const paths = [...files.paths.filter((file) => isAt(file, path)), ...companions];
  const hashes: [string, string][] = [];
  for (const file of paths) hashes.push([modernPath(file), await takeSource(open, file)]);
  return { path: modernPath(path), language, files: Object.fromEntries(hashes) };
}

async function takeSource({ files, problem }: OpenPackage, path: string): Promise<string> {
  const mayUseConstants = problem.constants.size > 0 && (languageOfFile(path) || isHeader(path));
  if (!mayUseConstants) return (await files.takeAsItIs(path)).hash;
  const source = withConstants(problem.constants, path, await files.text(path));
  return (await files.takeText(path, source)).hash;
}

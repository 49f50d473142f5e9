import { posix } from 'node:path';
import { BUILD_AT_HOME, CARGO_FILE, isLinuxBinary } from '../../../common/programs/binaries.ts';
import { LANGUAGES, languageOfFile } from '../../../common/programs/languages.ts';
import type { LanguageId, Program } from '../../../common/programs/program.ts';
import { notTextKind } from '../../../common/text/file-kind.ts';
import { readHead } from '../../../common/text/read-start.ts';
import { invalid } from '../../base/refusal.ts';
import type { Staging } from '../../base/uploads/staging.ts';
import type { ReceivedFile } from '../../base/uploads/upload.ts';
import { isHeader } from '../packages/program-layout.ts';
import { SOURCE_START_BYTES } from '../problems/testlib-header.ts';
import { keepCleaned } from './admin-text.ts';

/** Where each program would lie in a package. */
const FOLDERS = {
  solver: 'submissions/accepted',
  checker: 'output_validator',
  measure: 'measure',
  validator: 'input_validators',
  generator: 'generators',
  visualiser: 'output_visualizer',
} as const;

export type Role = keyof typeof FOLDERS;

const IMPORTS_LIB = /['"](#|(\.\.\/)+)lib\//;

const nameOf = ({ name }: ReceivedFile): string => posix.basename(name).replace(/^[^\w]|[^\w.+-]/g, '_');

const takesModules = (language: LanguageId | null): boolean =>
  language !== null && LANGUAGES[language].compile === 'bundle';

/** A browser sends no folders, so the files of a program that is downloaded and sent again go back by their names. */
function placesAsBefore(files: ReceivedFile[], before: Program | undefined): string[] | null {
  const paths = Object.keys(before?.files ?? {});
  const places = files.map((file) => paths.filter((path) => posix.basename(path) === nameOf(file)));
  return paths.length > 1 && places.every((found) => found.length === 1) ? places.flat() : null;
}

async function mainFileAmong(files: ReceivedFile[]): Promise<ReceivedFile | undefined> {
  const sources = files.filter(({ name }) => !isHeader(name));
  if (sources.length === 1 || !sources.every(({ name }) => takesModules(languageOfFile(name)))) {
    return sources.length === 1 ? sources[0] : undefined;
  }
  const starts = await Promise.all(sources.map(({ data }) => readHead(data, SOURCE_START_BYTES)));
  const [main, another] = sources.filter((_, index) => IMPORTS_LIB.test(`${starts[index]}`));
  return another ? undefined : main;
}

/** Where the files go, and the program without them. */
async function layOut(role: Role, files: ReceivedFile[], before: Program | undefined): Promise<[string[], Program]> {
  const places = placesAsBefore(files, before);
  if (
    before &&
    places &&
    (takesModules(before.language) || places.length === Object.keys(before.files).length || !before.files[before.path])
  ) {
    return [places, structuredClone(before)];
  }
  if (files.some(({ name }) => posix.basename(name) === CARGO_FILE))
    throw invalid(`The judge cannot fetch the crates of a Cargo project. ${BUILD_AT_HOME}`).at(role);
  const main = await mainFileAmong(files);
  const language = main && (isLinuxBinary(main.head) ? 'binary' : languageOfFile(main.name));
  if (main && !language && notTextKind(main.head) === 'program')
    throw invalid(`${main.name} is not built for Linux. Build it there, or send its source.`).at(role);
  if (main && notTextKind(main.head) === 'archive')
    throw invalid(
      `${main.name} is an archive. Send the ${role}’s own files. Is it a Cargo project? ${BUILD_AT_HOME}`,
    ).at(role);
  if (!language) {
    const extensions = Object.values(LANGUAGES).flatMap(({ extensions }) => extensions[0] ?? []);
    const others = 'with any headers that it includes, or modules that it imports from lib/';
    throw invalid(
      `Send the ${role} as one source file (${extensions.join(', ')}), ${others}; or as a Linux binary.`,
    ).at(role);
  }
  const placeOf = (file: ReceivedFile): string =>
    `${file !== main && takesModules(language) ? 'lib' : FOLDERS[role]}/${nameOf(file)}`;
  const usesLib = takesModules(language) && IMPORTS_LIB.test(`${await readHead(main.data, SOURCE_START_BYTES)}`);
  const modules = Object.entries(before?.files ?? {}).filter(([path]) => usesLib && path.startsWith('lib/'));
  return [files.map(placeOf), { path: placeOf(main), language, files: Object.fromEntries(modules) }];
}

/** The program that these files make, in place of `before`. Modules of that one which are not sent again stay. */
export async function keepProgram(
  role: Role,
  files: ReceivedFile[],
  before: Program | undefined,
  staging: Staging,
): Promise<{ program: Program; doubts: string[] }> {
  const [places, program] = await layOut(role, files, before);
  const doubts: string[] = [];
  // A setter's module stays a setter's, whoever sends the rest.
  const keepsFiles = Object.keys(program.files).some((path) => !places.includes(path));
  if (before?.untrusted && keepsFiles) program.untrusted = true;
  else delete program.untrusted;
  for (const [index, file] of files.entries()) {
    const { blob, doubt } =
      program.language === 'binary'
        ? { blob: await staging.keep(file), doubt: '' }
        : await keepCleaned(staging, file, role);
    program.files[places[index] as string] = blob.hash;
    if (doubt) doubts.push(doubt);
  }
  return { program, doubts };
}

import { printsScore } from '../../../common/checker-kinds.ts';
import type { Checker } from '../../../common/jobs.ts';
import type { Program } from '../../../common/programs/program.ts';
import { pace } from '../../../common/text/pace.ts';
import { someOf } from '../../../common/verify/some-of.ts';
import { invalid, tooLarge } from '../../base/refusal.ts';
import type { ProblemRules, TrialSolver } from '../problems/model.ts';
import { protocolFor } from '../problems/testlib-header.ts';
import { WRAPPER_FILES } from './checker-wrapper.ts';
import { chooseReference } from './choose-reference.ts';
import { NO_SOLVER } from './linejudge-settings.ts';
import type { OpenPackage } from './open-package.ts';
import { isAt, isTestlib, programsIn } from './program-layout.ts';
import {
  includesTestlib,
  isSupported,
  languageOf,
  OUR_LANGUAGES,
  readProgram,
  refuseCargoProject,
} from './read-program.ts';

const MAX_PROGRAMS_IN_A_FOLDER = 200;

const REJECTED_FOLDERS = [
  'brute_force',
  'partially_accepted',
  'rejected',
  'run_time_error',
  'time_limit_exceeded',
  'wrong_answer',
].map((name) => `submissions/${name}`);

type Programs = Pick<ProblemRules, 'solver' | 'trialSolvers' | 'validators' | 'checkers' | 'generator' | 'visualiser'>;

export async function readPrograms(open: OpenPackage): Promise<Programs> {
  const { reference_solver: named, generator } = open.settings;
  const checkers = await withMeasure(open, await readCheckers(open));
  const validators = await readFolders(open, ['input_format_validators', 'input_validators'], 'input validators');
  const accepted = await readFolders(open, ['submissions/accepted'], 'accepted solvers');
  const rejected = await readFolders(open, REJECTED_FOLDERS, 'wrong solvers');

  let solver: Program | null = null;
  if (named === undefined) solver = await chooseReference(accepted);
  else if (named !== NO_SOLVER) solver = await readProgram(open, named);
  const trials = (programs: Program[], expected: TrialSolver['expected']): TrialSolver[] =>
    programs.map((program) => ({ program, expected }));
  const others = accepted.filter(({ path }) => path !== solver?.path);
  return {
    solver,
    validators,
    checkers,
    generator: generator ? await readProgram(open, generator) : null,
    visualiser: await readVisualiser(open),
    trialSolvers: [...trials(others, 'accepted'), ...trials(rejected, 'rejected')],
  };
}

/** A folder's one program, or else the folder as a program. */
function programAt(folder: string, paths: string[]): string | undefined {
  const [only, another] = programsIn(folder, paths);
  return only && (another || only.endsWith('/run') ? folder : only);
}

async function readVisualiser(open: OpenPackage): Promise<Program | null> {
  const { files, settings } = open;
  const path = settings.visualiser ?? programAt('output_visualizer', files.paths);
  if (!path) return null;
  if (settings.visualiser || (await isSupported(open, path))) return readProgram(open, path);
  files.leaveOut(files.below('output_visualizer'), `The visualiser is not in ${OUR_LANGUAGES}, and is left out.`);
  return null;
}

function boundedProgramsIn(folder: string, paths: string[]): string[] {
  const programs = programsIn(folder, paths);
  if (programs.length <= MAX_PROGRAMS_IN_A_FOLDER) return programs;
  throw tooLarge(`${folder} holds more programs than the limit of ${MAX_PROGRAMS_IN_A_FOLDER}. Remove some.`);
}

/** The programs in these folders that the judge can run. The others are noted. */
async function readFolders(open: OpenPackage, folders: string[], role: string): Promise<Program[]> {
  const { files, settings } = open;
  const programs: Program[] = [];
  const unsupported: string[] = [];
  for (const path of folders.flatMap((folder) => boundedProgramsIn(folder, files.paths))) {
    await pace();
    if (path === settings.reference_solver) continue;
    if (await isSupported(open, path)) programs.push(await readProgram(open, path));
    else unsupported.push(path);
  }
  files.leaveOut(
    files.paths.filter((file) => unsupported.some((path) => isAt(file, path))),
    `These ${role} are not in ${OUR_LANGUAGES}, and are left out: ${someOf(unsupported)}.`,
  );
  return programs;
}

async function readCheckers(open: OpenPackage): Promise<Checker[]> {
  const named = open.settings.checkers;
  const checkers: Checker[] = [];
  for (const path of named ? Object.keys(named) : findCheckers(open)) {
    if (!named && !(await languageOf(open.files, path))) {
      await refuseCargoProject(open.files, path);
      const remedy = 'Rewrite it in one of those: no output can be judged fairly without it.';
      throw invalid(`The checker ${path} is not in ${OUR_LANGUAGES}. ${remedy}`);
    }
    const program = await readProgram(open, path);
    // Checkers in Google's archive take their files and exit as testlib's do.
    const isGoogles = !named && Object.keys(program.files).some((file) => /\/custom_judge\.\w+$/.test(file));
    const protocol = isGoogles ? 'testlib' : protocolFor(await testlibOf(open, path), named?.[path]);
    checkers.push({ program, protocol, ...(open.settings.zero_is_valid && { isZeroValid: true }) });
  }
  if (open.settings.zero_is_valid && !(checkers.length > 0 && checkers.every(printsScore)))
    throw invalid(
      'linejudge.yaml: zero_is_valid is only for checkers that print a score. Name their protocol, or remove it.',
    );
  // An export's wrapper is for other judges.
  if (named) for (const path of WRAPPER_FILES.filter((file) => open.files.has(file))) await open.files.copyOf(path);
  return checkers;
}

async function withMeasure(open: OpenPackage, checkers: Checker[]): Promise<Checker[]> {
  const { comparison, objective } = open.settings;
  if (!comparison?.measureProgram) return checkers;
  if (checkers.length > 0)
    throw invalid(
      'linejudge.yaml names a program as the measure, and the package has a checker too. Remove one of the two.',
    );
  if (!objective && !open.problem.isMinimised)
    throw invalid('linejudge.yaml must say which way its measure is better. Add "objective: min" or "objective: max".');
  return [{ program: await readProgram(open, comparison.measureProgram), protocol: 'measure' }];
}

function findCheckers({ files, problem }: OpenPackage): string[] {
  const modern = programAt('output_validator', files.paths);
  if (modern) return [modern];

  const legacy = boundedProgramsIn('output_validators', files.paths).filter((path) => !/\/readme[^/]*$/i.test(path));
  const isCustom = problem.validation.includes('custom');
  if (isCustom && legacy.length === 0) {
    throw invalid('problem.yaml says "validation: custom", but output_validators/ holds no checker. Add it.');
  }
  if (isCustom || !problem.isLegacy) return legacy;
  const note = 'output_validators/ is not used, because problem.yaml does not say "validation: custom".';
  files.leaveOut(files.below('output_validators'), note);
  return [];
}

/** The start of the testlib.h that a checker is built with; empty if the package lacks it, null if it uses none. */
async function testlibOf({ files }: OpenPackage, path: string): Promise<string | null> {
  if (!(await includesTestlib(files, path))) return null;
  const headers = files.below(path.split('/')[0] ?? path).filter(isTestlib);
  const header = headers.find((file) => isAt(file, path)) ?? headers[0];
  return header ? files.startOf(header) : '';
}

import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { maskFault } from '../../../common/compare/masks.ts';
import type { ComparisonRules } from '../../../common/compare/rules.ts';
import { CHECKER_PROTOCOLS, type Checker } from '../../../common/jobs.ts';
import { LANGUAGES, languageOfFile } from '../../../common/programs/languages.ts';
import type { Program } from '../../../common/programs/program.ts';
import { readHead } from '../../../common/text/read-start.ts';
import { blankOr, checkbox, parse } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import type { Staging } from '../../base/uploads/staging.ts';
import type { ReceivedFile, SentForm } from '../../base/uploads/upload.ts';
import type { ProblemRules } from '../problems/model.ts';
import { protocolFor, SOURCE_START_BYTES } from '../problems/testlib-header.ts';
import type { Change } from '../rejudging/start-rejudge.ts';
import { keepCleaned } from './admin-text.ts';

/** Where each program would lie in a package. */
const FOLDERS = {
  solver: 'submissions/accepted',
  checker: 'output_validator',
  validator: 'input_validators',
  generator: 'generators',
} as const;

type Role = keyof typeof FOLDERS;

const MOST_MASKS = 20;
const HEADER = /\.(h|hh|hpp)$/;
const TOLERANCE_RULE = 'Use a number of at least 0, such as 1e-6 or 0.001.';
const tolerance = blankOr(z.coerce.number(TOLERANCE_RULE).min(0, TOLERANCE_RULE));

export const rulesFields = z.object({
  mode: z.enum(['lines', 'tokens', 'exact']).optional(),
  ignoreCase: checkbox,
  ignoreSpacing: checkbox,
  ignoreBlankLines: checkbox,
  absoluteTolerance: tolerance,
  relativeTolerance: tolerance,
  masks: z.string().max(10_000).default(''),
  protocol: blankOr(z.enum(CHECKER_PROTOCOLS)),
});

/** A request without `mode` leaves the comparison as it is. */
function readComparison(fields: z.output<typeof rulesFields>, before: ComparisonRules): ComparisonRules {
  const {
    mode,
    ignoreCase,
    ignoreSpacing,
    ignoreBlankLines,
    absoluteTolerance = null,
    relativeTolerance = null,
  } = fields;
  if (!mode) return before;
  const masks = fields.masks.split('\n').filter((mask) => mask.trim());
  if (masks.length > MOST_MASKS) throw invalid(`Use at most ${MOST_MASKS} masks.`).at('masks');
  for (const mask of masks) {
    const fault = maskFault(mask);
    if (fault) throw invalid(fault).at('masks');
  }
  return { mode, ignoreCase, ignoreSpacing, ignoreBlankLines, absoluteTolerance, relativeTolerance, masks };
}

/** One source file, with any headers that it includes. */
async function keepProgram(role: Role, files: ReceivedFile[], staging: Staging, notes: string[]): Promise<Program> {
  const [source, ...more] = files.filter(({ name }) => !HEADER.test(name));
  const language = source && languageOfFile(source.name);
  if (!language || more.length > 0) {
    const extensions = Object.values(LANGUAGES).flatMap(({ extensions }) => extensions[0] ?? []);
    throw invalid(
      `Send the ${role} as one source file (${extensions.join(', ')}), with any headers that it includes.`,
    ).at(role);
  }
  const pathOf = ({ name }: ReceivedFile): string =>
    `${FOLDERS[role]}/${posix.basename(name).replace(/^[^\w]|[^\w.+-]/g, '_')}`;
  const program: Program = { path: pathOf(source), language, files: {} };
  for (const file of files) {
    const { blob, doubt } = await keepCleaned(staging, file, role);
    program.files[pathOf(file)] = blob.hash;
    if (doubt) notes.push(doubt);
  }
  return program;
}

async function checkerOf(
  staging: Staging,
  program: Program,
  stated: Checker['protocol'] | undefined,
): Promise<Checker> {
  const [, hash] = Object.entries(program.files).find(([path]) => path.endsWith('/testlib.h')) ?? [];
  const header = hash ? (await readHead(staging.blobs.pathOf(hash), SOURCE_START_BYTES)).toString() : null;
  return { program, protocol: protocolFor(header, stated) };
}

/** The rules that the form asks for, or null if they are the same as before. */
export async function readRulesForm(
  before: ProblemRules,
  sent: SentForm,
  staging: Staging,
): Promise<(Change & { notes: string[] }) | null> {
  const notes: string[] = [];
  const fields = parse(rulesFields, sent.fields);
  const programs = async (role: Role, kept: Program[]): Promise<Program[]> => {
    const files = sent.files.filter(({ field }) => field === role);
    if (files.length > 0) return [await keepProgram(role, files, staging, notes)];
    return sent.fields[`remove-${role}`] ? [] : kept;
  };
  const [solver = null] = await programs('solver', before.solver ? [before.solver] : []);
  const [generator = null] = await programs('generator', before.generator ? [before.generator] : []);
  const protocols = new Map(before.checkers.map(({ program, protocol }) => [program, protocol]));
  const checkers = (await programs('checker', [...protocols.keys()])).map((program) =>
    checkerOf(staging, program, fields.protocol ?? protocols.get(program)),
  );
  const rules: ProblemRules = {
    ...before,
    comparison: readComparison(fields, before.comparison),
    solver,
    solverOverrules: before.solverOverrules && solver !== null,
    checkers: await Promise.all(checkers),
    validators: await programs('validator', before.validators),
    generator,
    trialSolvers: before.trialSolvers.filter(({ program }) => program.path !== solver?.path),
  };

  const parts = {
    solver: 'solver',
    checkers: 'checker',
    comparison: 'comparison',
    validators: 'validator',
    generator: 'generator',
  };
  const changed = (Object.keys(parts) as (keyof typeof parts)[]).filter(
    (part) => !isDeepStrictEqual(rules[part], before[part]),
  );
  if (changed.length === 0) return null;
  return {
    rules,
    notes,
    description: `Changed the ${new Intl.ListFormat('en-GB').format(changed.map((part) => parts[part]))}`,
    affectsVerdicts: changed.some((part) => part !== 'validators' && part !== 'generator'),
  };
}

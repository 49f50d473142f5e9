import { z } from 'zod';
import { printsScore } from '../../../common/checker-kinds.ts';
import { maskFault } from '../../../common/compare/masks.ts';
import { type ComparisonRules, defaultComparison } from '../../../common/compare/rules.ts';
import { CHECKER_PROTOCOLS, type Checker } from '../../../common/jobs.ts';
import { type Program, programKey } from '../../../common/programs/program.ts';
import { MEASURE_NAMES } from '../../../common/table/measures.ts';
import { readHead } from '../../../common/text/read-start.ts';
import { OBJECTIVES } from '../../../common/values.ts';
import type { App } from '../../base/app.ts';
import { blankOr, checkbox, parse } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import type { Staging } from '../../base/uploads/staging.ts';
import type { SentForm } from '../../base/uploads/upload.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { changedParts } from '../problems/compare-revisions.ts';
import type { ProblemRules } from '../problems/model.ts';
import { distrust, requireIsolation } from '../problems/program-trust.ts';
import { acceptedAnswers } from '../problems/puzzles.ts';
import { protocolFor, SOURCE_START_BYTES } from '../problems/testlib-header.ts';
import { keepProgram, type Role } from './read-program.ts';

const MAX_MASKS = 20;
const TOLERANCE_RULE = 'Use a number of at least 0, such as 1e-6 or 0.001.';
const tolerance = blankOr(z.coerce.number(TOLERANCE_RULE).min(0, TOLERANCE_RULE));

export const rulesFields = z.object({
  mode: z.enum(['lines', 'tokens', 'exact', 'table']).optional(),
  measure: blankOr(z.enum(MEASURE_NAMES, `Use one of ${MEASURE_NAMES.join(', ')}.`)),
  objective: blankOr(z.enum([...OBJECTIVES, 'none'], 'Use min, max or none.')),
  ignoreCase: checkbox,
  ignoreSpacing: checkbox,
  ignoreBlankLines: checkbox,
  absoluteTolerance: tolerance,
  relativeTolerance: tolerance,
  masks: z.string().max(10_000).default(''),
  protocol: blankOr(z.enum(CHECKER_PROTOCOLS)),
  zeroIsValid: blankOr(z.enum(['true', 'false'], 'Use true or false.')).describe('For a checker that prints a score.'),
  measureObjective: blankOr(z.enum(OBJECTIVES, 'Use min or max.')).describe(
    'For the measure own, in place of objective.',
  ),
  answers: z.string().optional().describe("A puzzle's accepted answers, one on each line."),
});

type RulesFields = z.output<typeof rulesFields>;

export function readPuzzle(lines: string): NonNullable<ProblemRules['puzzle']> {
  const { data, error } = acceptedAnswers.safeParse(lines.split(/[\r\n]+/).filter((line) => line.trim()));
  if (error) throw invalid(error.issues[0]?.message ?? '').at('answers');
  return { answers: data };
}

/** A request without `mode` leaves the comparison as it is. */
function readComparison(fields: RulesFields, before: ComparisonRules): ComparisonRules {
  const {
    mode,
    ignoreCase,
    ignoreSpacing,
    ignoreBlankLines,
    absoluteTolerance = null,
    relativeTolerance = null,
  } = fields;
  if (!mode) return before;
  if (mode === 'table') {
    if (!fields.measure) throw invalid('Choose how the predictions are measured.').at('measure');
    return { ...defaultComparison, mode, measure: fields.measure };
  }
  const masks = fields.masks.split('\n').filter((mask) => mask.trim());
  if (masks.length > MAX_MASKS) throw invalid(`Use at most ${MAX_MASKS} masks.`).at('masks');
  for (const mask of masks) {
    const fault = maskFault(mask);
    if (fault) throw invalid(fault).at('masks');
  }
  return { mode, ignoreCase, ignoreSpacing, ignoreBlankLines, absoluteTolerance, relativeTolerance, masks };
}

async function checkerOf(staging: Staging, program: Program, fields: RulesFields, before: Checker[]): Promise<Checker> {
  const [, hash] = Object.entries(program.files).find(([path]) => path.endsWith('/testlib.h')) ?? [];
  const header = hash ? (await readHead(staging.blobs.pathOf(hash), SOURCE_START_BYTES)).toString() : null;
  // A new checker is told by its testlib.h. Nothing tells one that prints a score, so that kind is kept.
  const earlier = before.find((one) => one.program === program) ?? (hash ? undefined : before.find(printsScore));
  const protocol = protocolFor(header, fields.protocol ?? earlier?.protocol);
  const isZeroValid = fields.zeroIsValid ? fields.zeroIsValid === 'true' : earlier?.isZeroValid;
  return { program, protocol, ...(isZeroValid && printsScore({ protocol }) && { isZeroValid }) };
}

/** Checks that the checkers fit the comparison, and settles which way a measure of one's own is better. */
function withMeasure(rules: ProblemRules, [program]: Program[], fields: RulesFields): ProblemRules {
  const { measure } = rules.comparison;
  if (measure && rules.checkers.length > 0)
    throw invalid('A checker would take the place of the table’s measure. Remove one of the two.').at('mode');
  if (measure !== 'own') return rules;
  if (!program) throw invalid('Send the program that measures the predictions.').at('measure');
  const objective = fields.measureObjective ?? rules.objective;
  if (!objective) throw invalid('Say whether a lower or a higher value is better.').at('measureObjective');
  return { ...rules, objective, checkers: [{ program, protocol: 'measure' }] };
}

/** A program that a setter sends back unchanged stays whose it was. One that an admin sends whole is an admin's. */
function asSentBy(app: App, sender: User, role: Role, program: Program, kept: Program[]): Program {
  if (may(sender, 'administer')) {
    requireIsolation(app, program, role);
    return program;
  }
  const same = kept.find((one) => programKey(one) === programKey(program));
  if (!same) distrust(app, [program], role);
  return same ? { ...same } : program;
}

/** The rules that the form asks for, or null if they are the same as before. */
export async function readRulesForm(
  app: App,
  sender: User,
  before: ProblemRules,
  sent: SentForm,
  staging: Staging,
): Promise<{ rules: ProblemRules; notes: string[] } | null> {
  const notes: string[] = [];
  const fields = parse(rulesFields, sent.fields);
  if (fields.answers !== undefined && !before.puzzle)
    throw invalid('Only a puzzle has accepted answers. Edit a test case, or make a new puzzle.').at('answers');
  const programs = async (role: Role, kept: Program[]): Promise<Program[]> => {
    const files = sent.files.filter(({ field }) => field === role);
    if (files.length === 0) return sent.fields[`remove-${role}`] ? [] : kept;
    const { program, doubts } = await keepProgram(role, files, kept[0], staging);
    notes.push(...doubts);
    return [asSentBy(app, sender, role, program, kept)];
  };
  const [solver = null] = await programs('solver', before.solver ? [before.solver] : []);
  const [generator = null] = await programs('generator', before.generator ? [before.generator] : []);
  const [visualiser = null] = await programs('visualiser', before.visualiser ? [before.visualiser] : []);
  const isMeasure = ({ protocol }: Checker): boolean => protocol === 'measure';
  const programOf = ({ program }: Checker): Program => program;
  const checkers = (await programs('checker', before.checkers.filter((one) => !isMeasure(one)).map(programOf))).map(
    (program) => checkerOf(staging, program, fields, before.checkers),
  );
  const measures = await programs('measure', before.checkers.filter(isMeasure).map(programOf));
  const sentRules: ProblemRules = {
    ...before,
    comparison: readComparison(fields, before.comparison),
    solver,
    solverOverrules: before.solverOverrules && solver !== null,
    checkers: await Promise.all(checkers),
    validators: await programs('validator', before.validators),
    generator,
    visualiser,
    objective: fields.objective === 'none' ? null : (fields.objective ?? before.objective),
    trialSolvers: before.trialSolvers.filter(({ program }) => program.path !== solver?.path),
    puzzle: fields.answers === undefined ? before.puzzle : readPuzzle(fields.answers),
  };
  const rules = withMeasure(sentRules, measures, fields);
  if (!rules.objective && rules.checkers.some(printsScore)) {
    rules.objective = 'max';
    notes.push('The checker’s score is taken as a value to maximise. If lower is better, say so under its kind.');
  }
  return changedParts(before, rules).length > 0 ? { rules, notes } : null;
}

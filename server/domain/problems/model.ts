import { posix } from 'node:path';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { measureOf, printsScore } from '../../../common/checker-kinds.ts';
import { type ComparisonRules, defaultComparison } from '../../../common/compare/rules.ts';
import type { EditorLanguage } from '../../../common/editor.ts';
import type { Checker, Criteria } from '../../../common/jobs.ts';
import type { Program } from '../../../common/programs/program.ts';
import { MEASURES } from '../../../common/table/measures.ts';
import type { Objective } from '../../../common/values.ts';
import { POINT } from '../../../common/verdict.ts';
import type { Titles } from './titles.ts';

/** The part of a revision that is not its test set. */
export interface ProblemRules {
  comparison: ComparisonRules;
  solver: Program | null;
  /** Judge against the solver's answers even where one was supplied: those came from a solver since found wrong. */
  solverOverrules: boolean;
  validators: Program[];
  checkers: Checker[];
  generator: Program | null;
  visualiser: Program | null;
  /** Set where the checker gives each output a value, to be made low or high, in place of a score. */
  objective: Objective | null;
  /** The package's other solvers. They try out the test set, and never judge a contestant. */
  trialSolvers: TrialSolver[];
  groups: Group[];
  /** Set in a puzzle: a problem with no input and no programs, which accepts any of these answers. */
  puzzle: { answers: string[] } | null;
}

export const isPuzzle = ({ puzzle }: ProblemRules): boolean => puzzle !== null;

export interface TrialSolver {
  program: Program;
  expected: 'accepted' | 'rejected';
}

/** Test cases that are scored together. Those outside any group are summed. */
export interface Group {
  /** Groups nest as folders do: `a/b` lies in `a`. The empty name is the whole problem. */
  name: string;
  /** `pass-fail` gives the least of its members' scores if all are accepted in full, and else nothing. */
  aggregation: 'sum' | 'avg' | 'min' | 'max' | 'product' | 'pass-fail';
  /** Under `product`, the full worth of the group and of each member. The members' shares of it are multiplied. */
  points?: number | undefined;
  /** The group scores nothing until every test case of these groups, and of those that they require, is accepted. */
  requires: string[];
}

export type TestKind = 'sample' | 'secret';

/** The generator is run with the seed, then the arguments. */
export interface Recipe {
  seed: string;
  arguments: string[];
  /** The arguments for a personal input, which is usually smaller. */
  personalArguments: string[] | null;
  /** The generator takes seeds below 2^31 only. */
  hasSmallSeeds?: boolean;
  /** Run with just the arguments, in place of the problem's generator. Its input is the same for everybody. */
  program?: Program;
}

export const argumentsOf = (recipe: Recipe): string[] => [
  ...(recipe.program ? [] : [recipe.seed]),
  ...recipe.arguments,
];

export interface TestSettings {
  group: string;
  /** Null where a checker's score has no upper bound. */
  maxScore: number | null;
  /** The best value known beforehand. */
  target: number | null;
  /** What contestants save the input as, if not NAME.in. */
  inputName: string | null;
  /** The test case's own comparison. Null where the problem's applies. */
  comparison: ComparisonRules | null;
  checkerArguments: string[];
  validatorArguments: string[];
}

export interface TestCaseContent {
  name: string;
  kind: TestKind;
  /** Null until the recipe has been run. */
  input: BlobRef | null;
  suppliedAnswer: BlobRef | null;
  recipe: Recipe | null;
  settings: TestSettings;
}

export interface Translation {
  language: string;
  format: 'markdown' | 'latex' | 'html' | 'pdf';
  /** For a PDF, its name among the files. */
  text: string;
}

/** What a statement shows of a sample, in place of the files that it is judged by. */
export interface ShownSample {
  name: string;
  /** The input that these texts were written for, unless that was yet to be generated. */
  inputHash?: string | undefined;
  input?: string | undefined;
  answer?: string | undefined;
}

/** A sample that has been given another input is shown as it is. */
export const shownSampleOf = ({ shownSamples }: Statement, { name, input }: TestCaseContent): ShownSample | undefined =>
  shownSamples?.find((shown) => shown.name === name && (!shown.inputHash || shown.inputHash === input?.hash));

/** A hint or an editorial. Its files are as closed as its text, so they are kept apart from the statement's. */
export interface Explanation {
  /** One for each language, and at least one. The first is for readers whose language is missing. */
  versions: Translation[];
  /** Figures, by the name that the text uses. */
  files: Record<string, BlobRef>;
}

export interface Statement extends Omit<Translation, 'language'> {
  /** The statement's language. English by default. */
  language?: string;
  translations?: Translation[];
  hints?: Explanation[] | undefined;
  editorial?: Explanation | undefined;
  /** Figures, by the name that the text uses. */
  files: Record<string, BlobRef>;
  /** Files offered to contestants beside the statement. */
  attachments: Record<string, BlobRef>;
  shownSamples?: ShownSample[];
  /** The code that the editor holds at first. */
  starters?: Partial<Record<EditorLanguage, string>>;
}

export interface Origin {
  /** The package's credits, source, licence and such, in the keys of a 2025-09 problem.yaml. */
  metadata: Record<string, unknown>;
  /** What the package asked for that the judge does not honour. */
  notes: string[];
}

/** A whole problem, as a package holds it. */
export interface ProblemContent {
  title: string;
  titles?: Titles;
  /** The problem's solver is public, so the problem is unfit for a real contest. */
  example: boolean;
  level?: number | undefined;
  topics?: string[] | undefined;
  statement: Statement;
  origin: Origin;
  rules: ProblemRules;
  testCases: TestCaseContent[];
}

export const emptyRules: ProblemRules = {
  comparison: defaultComparison,
  solver: null,
  solverOverrules: false,
  validators: [],
  checkers: [],
  generator: null,
  visualiser: null,
  objective: null,
  trialSolvers: [],
  groups: [],
  puzzle: null,
};

export const defaultTestSettings: TestSettings = {
  group: '',
  maxScore: POINT,
  target: null,
  inputName: null,
  comparison: null,
  checkerArguments: [],
  validatorArguments: [],
};

/** Rules that were stored before a field existed get that field's default. */
export const storedRules = (json: string): ProblemRules => ({ ...emptyRules, ...JSON.parse(json) });

/** Whether values are minimised or maximised; null unless it is an optimisation problem. A table's measure sets it. */
export function objectiveOf(rules: ProblemRules): Objective | null {
  const { checkers, objective } = rules;
  const measure = measureOf(rules);
  if (measure && measure !== 'own') return MEASURES[measure].objective;
  if (checkers.length === 0) return null;
  return objective ?? (checkers.some(printsScore) ? 'max' : null);
}

/** What the values are called. A measure of one's own goes by its file's name. Empty where there is no measure. */
export function measureNameOf(rules: ProblemRules): string {
  const measure = measureOf(rules);
  return measure === 'own'
    ? posix.parse(rules.checkers[0]?.program.path ?? '').name
    : measure
      ? MEASURES[measure].name
      : '';
}

/** Whether outputs can be judged where there is no answer. */
export const needsNoAnswer = (rules: ProblemRules): boolean => rules.checkers.length > 0 && !measureOf(rules);

export function criteriaFor(
  rules: ProblemRules,
  { comparison, checkerArguments, maxScore, target }: TestSettings,
): Criteria {
  const own = comparison ? { ...rules, comparison } : rules;
  return {
    comparison: own.comparison,
    checkers: rules.checkers.filter(({ protocol }) => protocol !== 'measure' || own.comparison.measure === 'own'),
    checkerArguments,
    maxScore,
    objective: objectiveOf(own),
    target,
    ...(rules.puzzle && { acceptedAnswers: rules.puzzle.answers }),
  };
}

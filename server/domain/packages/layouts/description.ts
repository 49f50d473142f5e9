// What the reader of each outside layout produces. Files and programs are named by their paths in the package.
import type { Checker } from '../../../../common/jobs.ts';
import type { Program } from '../../../../common/programs/program.ts';
import type { Group } from '../../problems/model.ts';
import type { PackageFiles } from '../package-files.ts';
import type { StatementFile } from '../read-statement.ts';

type InputSource =
  | { path: string }
  | { text: string }
  | { generator: string; arguments: string[] }
  /** An input made by the description's `seededGenerator`, so each contestant can have their own. */
  | { seed: string; arguments: string[] };

export interface DescribedTest {
  name: string;
  input: InputSource;
  /** If the package lacks the answer, the solver makes it. */
  answer?: string | undefined;
  /** What contestants of that system save the input as. */
  inputName?: string | undefined;
  validatorArguments?: string[];
  /** The paths of what the statement shows of a sample, in place of its input and answer. */
  shown?: { input: string; answer: string } | undefined;
}

export interface Subtask {
  /** Empty for test cases that each stand alone. */
  name: string;
  aggregation: Group['aggregation'];
  /** The subtask's points. Under `sum`, the points of each test case that has none of its own. */
  points: number;
  tests: (DescribedTest & { points?: number })[];
  requires?: string[];
  checkerArguments?: string[];
}

export interface Description {
  title: string;
  /** By language, where the layout has several. */
  titles?: Record<string, string>;
  statements: StatementFile[];
  /** Turns the layout's own notation in a statement into ours. */
  rewriteStatement?(text: string): string;
  attachments: string[];
  samples: DescribedTest[];
  subtasks: Subtask[];
  /** Without a checker, lines are compared as CMS does. */
  checker: { source: string | Program; protocol: Checker['protocol'] } | null;
  /** For numbers, both absolute and relative, where there is no checker. */
  tolerance?: number | undefined;
  /** The checker was written for programs, which cannot copy an answer out of its message. */
  hidesMessages?: boolean;
  solver?: string | undefined;
  wrongSolvers: string[];
  /** These validators exit with 0 for a valid input. */
  validators: string[];
  seededGenerator?: string;
  /** The source that C++ solvers are linked with. */
  grader?: string | undefined;
  /** The files that solvers read and write in place of the standard streams. */
  solverFiles?: { input: string; output: string };
}

export type Reader = (files: PackageFiles) => Promise<Description>;

export const wordsIn = (line: string): string[] =>
  [...line.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(([word, double, single]) => double ?? single ?? word);

export const padded = (number: number, digits: number): string => String(number).padStart(digits, '0');

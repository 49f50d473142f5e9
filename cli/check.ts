import { accessSync, constants, statSync } from 'node:fs';
import { compareFiles } from '../common/compare/compare-files.ts';
import type { Comparison, DifferenceRow, ShownLine } from '../common/compare/comparison.ts';
import { parseDecimal } from '../common/compare/numbers.ts';
import { type ComparisonRules, defaultComparison } from '../common/compare/rules.ts';
import { BUILT_IN_MEASURES, type MeasureName } from '../common/table/measures.ts';
import { inWords } from '../common/words/phrases.ts';
import { UsageError } from './errors.ts';

interface CheckOptions {
  problem?: string;
  test?: string;
  tolerance?: string;
  measure?: string;
  json?: boolean;
}

/** Judges an output for a package's test case, or else compares two files. Prints the result and returns the exit code. */
export async function check(first: string, second: string | undefined, options: CheckOptions): Promise<number> {
  const { problem, test, tolerance, measure, json } = options;
  if (test === undefined && second !== undefined) return compare(first, second, options);
  if (test === undefined || problem === undefined || second !== undefined)
    throw new UsageError('Give an answer and an output, or one output with --problem and --test.');
  if (tolerance !== undefined || measure !== undefined)
    throw new UsageError('With --test, the package says how to judge. Leave out --tolerance and --measure.');
  requireFile(first);
  return (await import('./check-test.ts')).checkTest(first, problem, test, json);
}

async function compare(answerPath: string, outputPath: string, options: CheckOptions): Promise<number> {
  requireFile(answerPath);
  requireFile(outputPath);
  const rules = await rulesFor(options);
  if (rules.measure === 'own')
    throw new UsageError('That problem has a measure of its own. Give one output, with --test.');
  if (rules.measure) return checkTable(answerPath, outputPath, rules.measure, options);
  const comparison = await compareFiles(answerPath, outputPath, rules);
  const { verdict } = comparison;
  const message = messageOf(comparison);
  if (options.json) {
    console.log(JSON.stringify({ verdict, line: 'line' in comparison ? comparison.line : null, message }));
  } else {
    console.log(`${verdict}: ${message}`);
    if ('rows' in comparison) console.log(`\n${formatRows(comparison.rows)}`);
  }
  return verdict === 'accepted' ? 0 : 1;
}

async function checkTable(
  answerPath: string,
  outputPath: string,
  measure: MeasureName,
  { json }: CheckOptions,
): Promise<number> {
  const measured = await (await import('../common/table/measure-table.ts')).measureTable(
    answerPath,
    outputPath,
    measure,
  );
  if ('fault' in measured && measured.isInAnswer)
    throw new UsageError(`${answerPath} cannot be read as a table. ${inWords([measured.fault])}`);
  const result =
    'value' in measured
      ? {
          verdict: 'accepted',
          line: null,
          message: `Its ${measure} is ${measured.value}${measured.finalValue === null ? '' : `, and ${measured.finalValue} on the private rows`}.`,
          ...measured,
        }
      : {
          verdict: 'presentation-error',
          line: 'row' in measured.fault ? measured.fault.row : null,
          message: visible(inWords([measured.fault])),
        };
  console.log(json ? JSON.stringify(result) : `${result.verdict}: ${result.message}`);
  return 'value' in measured ? 0 : 1;
}

function requireFile(path: string): void {
  try {
    accessSync(path, constants.R_OK);
  } catch (error) {
    const denied = (error as NodeJS.ErrnoException).code === 'EACCES';
    throw new UsageError(`Cannot read ${path}: ${denied ? 'permission denied' : 'no such file'}.`);
  }
  // Explaining a difference reads a file more than once, which a pipe does not allow.
  if (!statSync(path).isFile()) throw new UsageError(`${path} is a folder, pipe or device; give a regular file.`);
}

async function rulesFor({ problem, tolerance, measure: name }: CheckOptions): Promise<ComparisonRules> {
  const measure = BUILT_IN_MEASURES.find((known) => known === name);
  if (measure) return { ...defaultComparison, mode: 'table', measure };
  if (name !== undefined)
    throw new UsageError(`--measure needs one of ${BUILT_IN_MEASURES.join(', ')}, not "${name}".`);
  const rules =
    problem === undefined
      ? defaultComparison
      : await (await import('../server/domain/packages/read-comparison.ts')).readComparison(problem);
  if (tolerance === undefined) return rules;
  const bound = parseDecimal(tolerance);
  if (!(bound >= 0))
    throw new UsageError(`--tolerance needs a number that is zero or more, such as 1e-6, not "${tolerance}".`);
  if (rules.mode === 'exact')
    throw new UsageError('--tolerance cannot be used with a problem that compares exact bytes.');
  return { ...rules, absoluteTolerance: bound, relativeTolerance: bound };
}

function messageOf(comparison: Comparison): string {
  if (comparison.verdict === 'accepted') return 'The output matches the answer.';
  return inWords([...comparison.cause, ...(comparison.verdict === 'unreadable' ? [] : comparison.summary)]);
}

function formatRows(rows: DifferenceRow[]): string {
  const width = Math.max(
    ...rows.map((row) => String(Math.max(row.answer?.number ?? 0, row.output?.number ?? 0)).length),
  );
  const format = (label: string, line: ShownLine | null): string[] =>
    line === null ? [] : [`${label} ${String(line.number).padStart(width)} | ${visible(line.text)}`];
  return rows
    .flatMap((row) =>
      row.same ? format('      ', row.output) : [...format('answer', row.answer), ...format('output', row.output)],
    )
    .join('\n');
}

/** Spells out what a terminal would hide or obey: control characters, odd spaces and trailing blanks. */
function visible(text: string): string {
  return text
    .replaceAll('\t', '→')
    .replace(/ +$/, (blanks) => '·'.repeat(blanks.length))
    .replace(/(?! )[\p{Cc}\p{Cf}\p{Z}]/gu, (character) => {
      return `<U+${(character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0')}>`;
    });
}

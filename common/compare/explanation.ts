import type { DETAILS } from '../words/difference-phrases.ts';
import type { StoredText } from '../words/phrases.ts';
import { type Alignment, align } from './alignment.ts';
import type { Comparison, DifferenceRow, ShownLine } from './comparison.ts';
import { type Excerpt, readExcerpts } from './excerpts.ts';
import { Fault } from './faults.ts';
import { type FilePair, type Side, textOf } from './file-pair.ts';
import { compileMasks } from './masks.ts';
import type { Position } from './position.ts';
import type { PickedRow } from './row-picker.ts';
import type { ComparisonRules } from './rules.ts';
import type { Difference } from './walker.ts';

type Explanation = Omit<Extract<Comparison, { rows: DifferenceRow[] }>, 'verdict' | 'cause'>;

const DETAIL_OF_FAULT = new Map<number, keyof typeof DETAILS>([
  [Fault.notANumber, 'not-a-number'],
  [Fault.outOfTolerance, 'out-of-tolerance'],
  [Fault.missingValue, 'missing-value'],
  [Fault.extraValue, 'extra-value'],
]);

function extentOf(alignment: Alignment): StoredText {
  const { answerLines, outputLines, changed, extra, missing, missingAtStart, missingAtEnd, complete } = alignment;
  return { code: 'extent', answerLines, outputLines, changed, extra, missing, missingAtStart, missingAtEnd, complete };
}

/** Where the files first differ, how much they differ, and the lines to show. */
export async function explain(
  pair: FilePair,
  rules: ComparisonRules,
  difference: Difference<Position>,
): Promise<Explanation> {
  const masks = compileMasks(rules.masks, rules.ignoreCase);
  const alignment = await align(pair, rules, masks);
  // Pairing off lines misleads where it finds another first difference, as when tokens may be laid out freely.
  const first = alignment.picker.rows.find((row) => !row.same);
  const aligned = first?.output
    ? first.output.line === difference.output.line
    : first?.answer?.line === difference.answer.line;
  const picked: PickedRow[] = aligned ? alignment.picker.rows : [{ ...difference, same: false }];

  const excerptsOf = (side: Side): Promise<Map<number, Excerpt>> => {
    const others = picked.flatMap((row) => row[side] ?? []).filter(({ line }) => line !== difference[side].line);
    const positions = [difference[side], ...others].sort((one, other) => one.line - other.line);
    return readExcerpts(textOf(pair, side), pair.startLine, positions, masks);
  };
  const answerExcerpts = await excerptsOf('answer');
  const outputExcerpts = await excerptsOf('output');

  const { line } = difference.output;
  const column = outputExcerpts.get(line)?.column ?? 1;
  const place: StoredText = { code: 'first-difference', line, column, detail: DETAIL_OF_FAULT.get(difference.fault) };
  return {
    line,
    column,
    outputLine: outputExcerpts.get(line)?.text ?? null,
    summary: aligned ? [place, extentOf(alignment)] : [place],
    rows: picked.map((row) => ({
      same: row.same,
      output: shownLine(row.output, outputExcerpts),
      answer: shownLine(row.answer, answerExcerpts),
    })),
  };
}

function shownLine(position: Position | null, excerpts: Map<number, Excerpt>): ShownLine | null {
  const excerpt = position && excerpts.get(position.line);
  return excerpt ? { number: position.line, text: excerpt.text } : null;
}

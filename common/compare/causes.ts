import { trimmedEnd } from '../text/bytes.ts';
import { readText } from '../text/clean-text.ts';
import { isAsciiText } from '../text/letters.ts';
import type { Chunks, TextFile } from '../text/text-file.ts';
import type { StoredText } from '../words/phrases.ts';
import { Fault, FORM_FAULTS, faultsAllowedBy } from './faults.ts';
import { type FilePair, type Side, textOf, walkerOver } from './file-pair.ts';
import { compileMasks, masked } from './masks.ts';
import type { ComparisonRules } from './rules.ts';
import { Spelling } from './spelling.ts';
import { TextWindow } from './text-window.ts';

const FORM_CAUSES: [fault: number, cause: StoredText][] = [
  [Fault.letterCase, { code: 'letter-case' }],
  [Fault.spacing, { code: 'spacing' }],
  [Fault.blankLines, { code: 'blank-lines' }],
  [Fault.lineBreaks, { code: 'line-breaks' }],
  [Fault.trailingSpace, { code: 'trailing-space' }],
  [Fault.decimalComma, { code: 'decimal-comma' }],
];

const INSPECTED_BYTES = 4096;

/** Which masks apply before look-alikes are made plain, and which after. */
interface Reading {
  before?: RegExp[];
  after?: RegExp[];
}

/** A fault of form can keep a mask from matching, so masks get further, more lenient, readings. */
function readingsFor({ masks, ignoreCase }: ComparisonRules): Reading[] {
  if (masks.length === 0) return [{}];
  const lenient = compileMasks(masks, true);
  const readings: Reading[] = [{ after: compileMasks(masks, ignoreCase) }, { after: lenient }, {}];
  // A mask may itself hold a look-alike, such as a full-width colon.
  return masks.every(isAsciiText) ? readings : [...readings, { before: lenient }];
}

/** If every value is right, what is wrong with the form and how to mend it; otherwise null. */
export async function formCause(pair: FilePair, rules: ComparisonRules): Promise<StoredText[] | null> {
  for (const reading of readingsFor(rules)) {
    const causes = await formCauses(pair, rules, reading);
    if (causes === null) continue;
    if (causes.length === 0) causes.push(await unnamedCause(pair.output, rules));
    return [{ code: 'only-form' }, ...causes];
  }
  return null;
}

async function formCauses(
  pair: FilePair,
  rules: ComparisonRules,
  { before = [], after = [] }: Reading,
): Promise<StoredText[] | null> {
  // Folding letters is several times slower than the rest, so it is tried only once the texts differ without it.
  for (const foldsLetters of [false, true]) {
    const spelling = new Spelling();
    const plainText = (side: Side): Chunks => {
      const plain = masked(spelling.withoutLookAlikes(masked(textOf(pair, side), before), side), after);
      return foldsLetters ? spelling.withLettersFolded(plain, side) : plain;
    };
    const walker = walkerOver(plainText, rules, FORM_FAULTS);
    if (!(await walker.walkStreams())) {
      const allowed = rules.mode === 'exact' ? 0 : faultsAllowedBy(rules);
      const faults = (walker.forgiven & ~allowed) | (spelling.differsInCase ? Fault.letterCase : 0);
      return [...FORM_CAUSES.filter(([fault]) => faults & fault).map(([, cause]) => cause), ...spelling.causes()];
    }
    if (!spelling.isBeyondAscii) break;
  }
  return null;
}

async function unnamedCause(output: TextFile, rules: ComparisonRules): Promise<StoredText> {
  if (rules.mode !== 'exact') return { code: 'other-form' };
  const changes = new Set<string>();
  for await (const _chunk of readText(output, 0, changes));
  return { code: 'exact-bytes', savedWith: [...changes] };
}

/** What is plainly wrong with an output. This function never sees the answer, so it cannot reveal it. */
export async function outputCause(output: TextFile): Promise<StoredText[]> {
  const window = new TextWindow(readText(output, 0));
  await window.fill(INSPECTED_BYTES);
  const start = window.bytes.subarray(0, Math.min(window.end, INSPECTED_BYTES));
  if (start.length === 0) return [{ code: 'empty' }];
  if (start.includes(0)) return [{ code: 'nul-characters' }];
  if (start.includes('\x1b[')) return [{ code: 'colour-codes' }];
  while (trimmedEnd(window.bytes, window.at, window.end) === window.at) {
    if (window.complete) return [{ code: 'blank' }];
    window.at = window.end;
    await window.fill(1);
  }
  return [];
}

import { trimmedEnd } from '../text/bytes.ts';
import { readText } from '../text/clean-text.ts';
import type { Chunks, TextFile } from '../text/text-file.ts';
import type { Phrase } from '../words/phrases.ts';
import { Fault, FORM_FAULTS, faultsAllowedBy } from './faults.ts';
import { type FilePair, type Side, textOf, walkerOver } from './file-pair.ts';
import { type LookAlike, withoutLookAlikes } from './look-alikes.ts';
import { compileMasks, masked } from './masks.ts';
import type { ComparisonRules } from './rules.ts';
import { TextWindow } from './text-window.ts';

const FORM_CAUSES: [fault: number, cause: Phrase][] = [
  [Fault.letterCase, { code: 'letter-case' }],
  [Fault.spacing, { code: 'spacing' }],
  [Fault.blankLines, { code: 'blank-lines' }],
  [Fault.lineBreaks, { code: 'line-breaks' }],
  [Fault.trailingSpace, { code: 'trailing-space' }],
  [Fault.decimalComma, { code: 'decimal-comma' }],
];

const INSPECTED_BYTES = 4096;

/** If every value is right, what is wrong with the form and how to mend it; otherwise null. */
export async function formCause(pair: FilePair, rules: ComparisonRules): Promise<Phrase[] | null> {
  // A fault of form can keep a mask from matching, so masks get a second and a third, more lenient, reading.
  const readings = [compileMasks(rules.masks, rules.ignoreCase)];
  if (rules.masks.length > 0) readings.push(compileMasks(rules.masks, true), []);
  for (const masks of readings) {
    const causes = await formCauses(pair, rules, masks);
    if (causes === null) continue;
    if (causes.length === 0) causes.push(await unnamedCause(pair.output, rules));
    return [{ code: 'only-form' }, ...causes];
  }
  return null;
}

async function formCauses(pair: FilePair, rules: ComparisonRules, masks: RegExp[]): Promise<Phrase[] | null> {
  // A look-alike is to blame only if the output has more of it than the answer does.
  const surplus = new Map<LookAlike, number>();
  const plainText = (side: Side): Chunks => {
    const count = (lookAlike: LookAlike): void => {
      surplus.set(lookAlike, (surplus.get(lookAlike) ?? 0) + (side === 'output' ? 1 : -1));
    };
    return masked(withoutLookAlikes(textOf(pair, side), count), masks);
  };
  const walker = walkerOver(plainText, rules, FORM_FAULTS);
  if (await walker.walkStreams()) return null;
  const faults = walker.forgiven & ~(rules.mode === 'exact' ? 0 : faultsAllowedBy(rules));
  return [
    ...FORM_CAUSES.filter(([fault]) => faults & fault).map(([, cause]) => cause),
    ...[...surplus]
      .filter(([, count]) => count > 0)
      .map(([{ kind, character }]): Phrase => ({ code: 'look-alike', kind, character })),
  ];
}

async function unnamedCause(output: TextFile, rules: ComparisonRules): Promise<Phrase> {
  if (rules.mode !== 'exact') return { code: 'other-form' };
  const changes = new Set<string>();
  for await (const _chunk of readText(output, 0, changes));
  return { code: 'exact-bytes', savedWith: [...changes] };
}

/** What is plainly amiss with a wrong output. It is given no answer, so it can give none away. */
export async function outputCause(output: TextFile): Promise<Phrase[]> {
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

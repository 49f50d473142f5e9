import { trimmedEnd } from '../text/bytes.ts';
import { readText } from '../text/clean-text.ts';
import type { Chunks, TextFile } from '../text/text-file.ts';
import { Fault, FORM_FAULTS, faultsAllowedBy } from './faults.ts';
import { type FilePair, type Side, textOf, walkerOver } from './file-pair.ts';
import { type LookAlike, withoutLookAlikes } from './look-alikes.ts';
import { compileMasks, masked } from './masks.ts';
import type { ComparisonRules } from './rules.ts';
import { TextWindow } from './text-window.ts';

const FORM_CAUSES: [fault: number, cause: string][] = [
  [Fault.letterCase, 'The letter case differs; use capitals and small letters as the statement does.'],
  [Fault.spacing, 'The spacing differs; put spaces exactly where the statement does.'],
  [Fault.blankLines, 'The blank lines differ; print them only where the statement does.'],
  [Fault.lineBreaks, 'The line breaks differ; start a new line exactly where the statement does.'],
  [Fault.trailingSpace, 'The spacing at the end of a line or of the file differs, and this problem counts it.'],
  [Fault.decimalComma, 'A number has a decimal comma; print a decimal point, for instance by using the C locale.'],
];

const INSPECTED_BYTES = 4096;

/** If every value is right, what is wrong with the form and how to mend it; otherwise null. */
export async function formCause(pair: FilePair, rules: ComparisonRules): Promise<string | null> {
  // A fault of form can keep a mask from matching, so masks get a second and a third, more lenient, reading.
  const readings = [compileMasks(rules.masks, rules.ignoreCase)];
  if (rules.masks.length > 0) readings.push(compileMasks(rules.masks, true), []);
  for (const masks of readings) {
    const causes = await formCauses(pair, rules, masks);
    if (causes === null) continue;
    if (causes.length === 0) causes.push(await unnamedCause(pair.output, rules));
    return `The values are right, but not their form. ${causes.join(' ')}`;
  }
  return null;
}

async function formCauses(pair: FilePair, rules: ComparisonRules, masks: RegExp[]): Promise<string[] | null> {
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
    ...[...surplus].filter(([, count]) => count > 0).map(([lookAlike]) => lookAlikeCause(lookAlike)),
  ];
}

function lookAlikeCause({ character, name, plain }: LookAlike): string {
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return `The file has ${name}, U+${code}; ${plain === '' ? 'remove it' : 'use the plain ASCII character'}.`;
}

async function unnamedCause(output: TextFile, rules: ComparisonRules): Promise<string> {
  if (rules.mode !== 'exact') return 'Letter case, spacing or punctuation differs; copy it exactly from the statement.';
  const changes = new Set<string>();
  for await (const _chunk of readText(output, 0, changes));
  const found = changes.size > 0 ? `, and the file has ${[...changes].join(' and ')}` : '';
  return `This problem compares bytes exactly${found}; use the encoding and line ends of the sample.`;
}

/** What is plainly amiss with a wrong output. It is given no answer, so it can give none away. */
export async function outputCause(output: TextFile): Promise<string | null> {
  const window = new TextWindow(readText(output, 0));
  await window.fill(INSPECTED_BYTES);
  const start = window.bytes.subarray(0, Math.min(window.end, INSPECTED_BYTES));
  if (start.length === 0) return 'The file is empty; check that your program wrote to it and closed it.';
  if (start.includes(0))
    return 'The file has NUL characters; check for a buffer printed past its end, or mixed encodings.';
  if (start.includes('\x1b[')) return 'The file has terminal colour codes; print plain text.';
  while (trimmedEnd(window.bytes, window.at, window.end) === window.at) {
    if (window.complete) return 'The file is empty but for blank space; check that your program wrote to it.';
    window.at = window.end;
    await window.fill(1);
  }
  return null;
}

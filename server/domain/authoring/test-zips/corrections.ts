// The setter's corrections to how a zip was read: of single files, or of many at once.

import { z } from 'zod';
import { groupedBy } from '../../../../common/grouped-by.ts';
import { blankOr, textLine } from '../../../base/fields.ts';
import { invalid } from '../../../base/refusal.ts';
import { isInput, type Reading, ROLES, testKey } from './reading.ts';

const pattern = blankOr(textLine(300));
const CHOSEN_ROLES = ['secret', 'sample', 'passed-over'] as const;

export const correctionFields = z.object({
  /** Corrections of single files, by their index in the zip. */
  files: z.record(z.string(), z.object({ role: z.enum(ROLES), test: textLine(400) })),
  inputs: pattern,
  answers: pattern,
  become: z.enum(CHOSEN_ROLES).default('secret'),
  undecided: z.enum(CHOSEN_ROLES).optional(),
  prefix: blankOr(textLine(50).regex(/^\w[\w.-]*$/, 'Use letters (a to z), digits, underscores, dots or hyphens.')),
});

export type Corrections = z.output<typeof correctionFields>;

type Change = Partial<Pick<Reading, 'role' | 'test'>>;

/** An answer follows its input to another name or out of the zip, unless the answer is changed too. */
function withChanges(readings: Reading[], changes: Map<Reading, Change>): Reading[] {
  const inputs = groupedBy(
    readings.filter(({ role }) => isInput(role)),
    testKey,
  );
  const followed = (reading: Reading): Change | undefined => {
    const [input, rival] = (reading.role === 'answer' && inputs.get(testKey(reading))) || [];
    const change = input && !rival ? changes.get(input) : undefined;
    return (
      change && { test: change.test ?? reading.test, role: change.role === 'passed-over' ? change.role : 'answer' }
    );
  };
  return readings.map((reading) => {
    const { role = reading.role, test = reading.test } = changes.get(reading) ?? followed(reading) ?? {};
    return role === reading.role && test === reading.test ? reading : { ...reading, role, test, reason: '' };
  });
}

function ofSingleFiles(readings: Reading[], { files }: Corrections): Map<Reading, Change> {
  const changes = new Map<Reading, Change>();
  for (const [place, change] of Object.entries(files)) {
    const reading = readings[Number(place)];
    if (reading && (change.role !== reading.role || change.test !== reading.test)) changes.set(reading, change);
  }
  return changes;
}

/**
 * The folders above the pattern and what its stars stand for, which an input and its answer have in common. Null if the
 * path does not match. A regular expression could take very long on a pattern of many stars.
 */
function matchOf(path: string, pattern: string): string | null {
  const parts = path.toLowerCase().split('/');
  const depth = pattern.split('/').length;
  const name = parts.slice(-depth).join('/');
  const [start = '', ...pieces] = pattern.toLowerCase().split('*');
  if (!name.startsWith(start)) return null;
  const found = parts.slice(0, -depth);
  let from = start.length;
  for (const [index, piece] of pieces.entries()) {
    const at = index === pieces.length - 1 ? name.lastIndexOf(piece) : name.indexOf(piece, from);
    if (at < from) return null;
    found.push(name.slice(from, at));
    from = at + piece.length;
  }
  return from === name.length ? found.join('/') : null;
}

function matching(readings: Reading[], pattern: string, field: string): [Reading, string][] {
  const found = readings.flatMap((reading): [Reading, string][] => {
    const match = matchOf(reading.path, pattern);
    return match === null ? [] : [[reading, match]];
  });
  if (found.length > 0) return found;
  throw invalid(`No file is named like ${pattern}. Write a name from the list, with * for what varies.`).at(field);
}

function ofPatterns(readings: Reading[], { inputs, answers, become }: Corrections): Map<Reading, Change> {
  if (!inputs && answers) throw invalid('Say how the inputs of these answers are named.').at('inputs');
  if (!inputs) return new Map();
  // `*_ref.txt` names some of `*.txt`, so the pattern that spells out more takes a file that both match.
  const spelt = (text: string): number => text.replaceAll('*', '').length;
  const asAnswers = new Map(answers ? matching(readings, answers, 'answers') : []);
  const isTakenAsAnswer = (reading: Reading): boolean =>
    answers ? asAnswers.has(reading) && spelt(answers) >= spelt(inputs) : reading.role === 'answer';
  const chosen = matching(readings, inputs, 'inputs').filter(
    ([reading]) => become === 'passed-over' || !isTakenAsAnswer(reading),
  );
  if (chosen.length === 0)
    throw invalid(`Every file named like ${inputs} is an answer. To swap them, give both patterns.`).at('inputs');
  const changes = new Map<Reading, Change>(chosen.map(([reading]) => [reading, { role: become }]));
  const tests = new Map(chosen.map(([{ test }, match]) => [match, test]));
  for (const [reading, match] of asAnswers) {
    const role = become === 'passed-over' ? become : 'answer';
    if (!changes.has(reading)) changes.set(reading, { role, test: tests.get(match) ?? reading.test });
  }
  return changes;
}

const ofUndecided = (readings: Reading[], { undecided }: Corrections): Map<Reading, Change> =>
  new Map(readings.flatMap((one) => (undecided && one.role === 'undecided' ? [[one, { role: undecided }]] : [])));

const ofPrefix = (readings: Reading[], { prefix }: Corrections): Map<Reading, Change> =>
  new Map(prefix ? readings.map((one) => [one, { test: prefix + one.test }]) : []);

/** A reading that is not changed stays the same object. */
export function corrected(readings: Reading[], corrections: Corrections): Reading[] {
  return [ofSingleFiles, ofPatterns, ofUndecided, ofPrefix].reduce(
    (sofar, changesOf) => withChanges(sofar, changesOf(sofar, corrections)),
    readings,
  );
}

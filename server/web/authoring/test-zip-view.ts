// What the page of a zip of test cases shows.

import { count, number } from '../../../common/format.ts';
import type { ListedFile } from '../../base/uploads/archives.ts';
import type { PendingZip } from '../../domain/authoring/test-zips/pending-zips.ts';
import type { Reading, Role } from '../../domain/authoring/test-zips/reading.ts';
import { groupedBy, isInput, ROLES, testKey } from '../../domain/authoring/test-zips/reading.ts';
import { inListOrder } from '../../domain/problems/test-names.ts';

const MAX_NAMINGS_SHOWN = 6;

const ROLE_WORDS: Record<Role, { choice: string; heading: string; effect: string }> = {
  undecided: { choice: 'Choose…', heading: 'Undecided', effect: 'Nothing is added until you choose.' },
  sample: { choice: 'Sample input', heading: 'Sample inputs', effect: 'Contestants get these and their answers.' },
  secret: { choice: 'Secret input', heading: 'Secret inputs', effect: 'Contestants download these.' },
  answer: { choice: 'Answer', heading: 'Answers', effect: 'Hidden, but for those of samples.' },
  'passed-over': { choice: 'Passed over', heading: 'Passed over', effect: 'Not added.' },
};

interface RoleSummary {
  role: Role;
  heading: string;
  effect: string;
  files: number;
  namings: string;
}

/** Files that differ only in their numbers are named once, so that one stray among thousands stands out. */
function namingsOf(readings: Reading[]): string {
  const namings = [...groupedBy(readings, ({ path }) => path.replace(/\d+/g, '*'))].map(([naming, alike]) =>
    alike.length > 2 ? `${naming} (${number(alike.length)})` : alike.map(({ path }) => path).join(', '),
  );
  const rest = namings.length - MAX_NAMINGS_SHOWN;
  return [...namings.slice(0, MAX_NAMINGS_SHOWN), ...(rest > 0 ? [`and ${count(rest, 'other name')}`] : [])].join(', ');
}

export function summaryOf({ readings }: PendingZip): RoleSummary[] {
  return ROLES.flatMap((role) => {
    const ofRole = readings.filter((reading) => reading.role === role);
    return ofRole.length > 0 ? { role, ...ROLE_WORDS[role], files: ofRole.length, namings: namingsOf(ofRole) } : [];
  });
}

interface FileRow extends Reading, ListedFile {
  /** In the zip. The form names the file by it. */
  place: number;
  fault: string;
  lacksAnswer: boolean;
  choices: [Role, string][];
}

const choicesOf = (roles: readonly Role[]): FileRow['choices'] => roles.map((role) => [role, ROLE_WORDS[role].choice]);
const [ALL_CHOICES, DECIDED_CHOICES] = [choicesOf(ROLES), choicesOf(ROLES.filter((role) => role !== 'undecided'))];

/** Test cases with a fault come first, then what is passed over, then the rest. Each answer follows its input. */
export function rowsOf({ files, readings }: PendingZip, faults: Map<Reading, string>): FileRow[] {
  const testsWith = (isSo: (reading: Reading) => boolean): Set<string> => new Set(readings.filter(isSo).map(testKey));
  const faulty = testsWith((reading) => faults.has(reading));
  const [samples, answered] = [testsWith(({ role }) => role === 'sample'), testsWith(({ role }) => role === 'answer')];
  const sorted = readings.map((reading, place) => {
    const [{ role }, name] = [reading, testKey(reading)];
    const row: FileRow = {
      ...(files[place] as ListedFile),
      ...reading,
      place,
      fault: faults.get(reading) ?? '',
      lacksAnswer: isInput(role) && !answered.has(name),
      choices: role === 'undecided' ? ALL_CHOICES : DECIDED_CHOICES,
    };
    const part = role === 'passed-over' ? 1 : faulty.has(name) ? 0 : 2;
    return { row, part, name, kind: samples.has(name) ? 'sample' : 'secret', order: ROLES.indexOf(role) };
  });
  return sorted.sort((a, b) => a.part - b.part || inListOrder(a, b) || a.order - b.order).map(({ row }) => row);
}

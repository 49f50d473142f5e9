// What a setter needs to check how a zip was read.

import { count, number } from '../../../../common/format.ts';
import { groupedBy } from '../../../../common/grouped-by.ts';
import { inListOrder } from '../../problems/test-names.ts';
import { faultsIn } from './faults.ts';
import { isInput, type Reading, ROLES, type Role, testKey } from './reading.ts';

const MAX_NAMINGS_SHOWN = 6;

export interface ReviewedFile {
  /** The file's index in the zip, by which the form refers to it. */
  place: number;
  fault: string;
  lacksAnswer: boolean;
}

export interface Review {
  /** Test cases with a fault come first, then what is passed over, then the rest. Each answer follows its input. */
  files: ReviewedFile[];
  faults: number;
  /** Each role that some file has. */
  roles: { role: Role; files: number; namings: string }[];
}

/** Files that differ only in their numbers are named once, so that one stray among thousands stands out. */
function namingsOf(readings: Reading[]): string {
  const namings = [...groupedBy(readings, ({ path }) => path.replace(/\d+/g, '*'))].map(([naming, alike]) =>
    alike.length > 2 ? `${naming} (${number(alike.length)})` : alike.map(({ path }) => path).join(', '),
  );
  const rest = namings.length - MAX_NAMINGS_SHOWN;
  return [...namings.slice(0, MAX_NAMINGS_SHOWN), ...(rest > 0 ? [`and ${count(rest, 'other name')}`] : [])].join(', ');
}

function inOrder(readings: Reading[], faults: Map<Reading, string>): ReviewedFile[] {
  const testsWith = (isSo: (reading: Reading) => boolean): Set<string> => new Set(readings.filter(isSo).map(testKey));
  const faulty = testsWith((reading) => faults.has(reading));
  const samples = testsWith(({ role }) => role === 'sample');
  const answered = testsWith(({ role }) => role === 'answer');
  const sorted = readings.map((reading, place) => {
    const { role } = reading;
    const name = testKey(reading);
    const file = { place, fault: faults.get(reading) ?? '', lacksAnswer: isInput(role) && !answered.has(name) };
    const part = role === 'passed-over' ? 1 : faulty.has(name) ? 0 : 2;
    return { file, part, name, kind: samples.has(name) ? 'sample' : 'secret', order: ROLES.indexOf(role) };
  });
  return sorted.sort((a, b) => a.part - b.part || inListOrder(a, b) || a.order - b.order).map(({ file }) => file);
}

/** `taken` has the problem's own names, in lower case. */
export function reviewOf(readings: Reading[], taken: Set<string>): Review {
  const faults = faultsIn(readings, taken);
  const roles = ROLES.flatMap((role) => {
    const ofRole = readings.filter((reading) => reading.role === role);
    return ofRole.length > 0 ? { role, files: ofRole.length, namings: namingsOf(ofRole) } : [];
  });
  return { files: inOrder(readings, faults), faults: faults.size, roles };
}

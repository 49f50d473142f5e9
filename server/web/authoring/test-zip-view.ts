// What the page of a zip of test cases shows.

import type { ListedFile } from '../../base/uploads/archives.ts';
import type { PendingZip } from '../../domain/authoring/test-zips/pending-zips.ts';
import { type Reading, ROLES, type Role } from '../../domain/authoring/test-zips/reading.ts';
import type { Review, ReviewedFile } from '../../domain/authoring/test-zips/review.ts';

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

export const summaryOf = ({ roles }: Review): RoleSummary[] =>
  roles.map((one) => ({ ...one, ...ROLE_WORDS[one.role] }));

interface FileRow extends Reading, ListedFile, ReviewedFile {
  choices: [Role, string][];
}

const choicesOf = (roles: readonly Role[]): FileRow['choices'] => roles.map((role) => [role, ROLE_WORDS[role].choice]);
const ALL_CHOICES = choicesOf(ROLES);
const DECIDED_CHOICES = choicesOf(ROLES.filter((role) => role !== 'undecided'));

export function rowOf({ files, readings }: PendingZip, file: ReviewedFile): FileRow {
  const reading = readings[file.place] as Reading;
  const choices = reading.role === 'undecided' ? ALL_CHOICES : DECIDED_CHOICES;
  return { ...(files[file.place] as ListedFile), ...reading, ...file, choices };
}

// What the page of a zip of test cases shows.

import { exactPoints } from '../../../common/verdict.ts';
import type { ListedFile } from '../../base/uploads/archives.ts';
import type { PendingZip } from '../../domain/authoring/test-zips/pending-zips.ts';
import { isInput, type Reading, ROLES, type Role } from '../../domain/authoring/test-zips/reading.ts';
import type { Review, ReviewedFile } from '../../domain/authoring/test-zips/review.ts';
import { needsNoAnswer } from '../../domain/problems/model.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { rulesInDraft } from '../../domain/rejudging/drafts.ts';
import { type Paged, pageOf } from '../http/paging.ts';
import type { Call } from '../http/route.ts';
import { draftProgress, type ProblemPage, problemHome, problemPage } from '../rejudging/heading-view.ts';

const FILES_ON_A_PAGE = 100;

const ROLE_WORDS: Record<Role, { choice: string; heading: string; effect: string }> = {
  undecided: { choice: 'Choose…', heading: 'Undecided', effect: 'Nothing is added until you choose.' },
  sample: { choice: 'Sample input', heading: 'Sample inputs', effect: 'Contestants get these and their answers.' },
  secret: { choice: 'Secret input', heading: 'Secret inputs', effect: 'Contestants download these.' },
  answer: { choice: 'Answer', heading: 'Answers', effect: 'Hidden, except those of samples.' },
  'passed-over': { choice: 'Passed over', heading: 'Passed over', effect: 'Not added.' },
};

interface RoleSummary {
  role: Role;
  heading: string;
  effect: string;
  files: number;
  namings: string;
}

interface FileRow extends Reading, ListedFile, ReviewedFile {
  choices: [Role, string][];
  note: string;
}

interface ZipSummary {
  zipName: string;
  /** The points for each secret test case. Empty if none were given. */
  worth: string;
  roles: RoleSummary[];
  faults: number;
  /** How many inputs lack an answer that the problem needs. */
  unanswered: number;
  /** How many test cases would be added. Zero while a file has a fault. */
  addable: number;
  hasUndecided: boolean;
}

export interface TestZipView extends ProblemPage {
  address: string;
  summary: ZipSummary;
  files: Paged<FileRow> & { pages: number };
}

const choicesOf = (roles: readonly Role[]): FileRow['choices'] => roles.map((role) => [role, ROLE_WORDS[role].choice]);
const ALL_CHOICES = choicesOf(ROLES);
const DECIDED_CHOICES = choicesOf(ROLES.filter((role) => role !== 'undecided'));

function rowOf({ files, readings }: PendingZip, file: ReviewedFile): FileRow {
  const reading = readings[file.place] as Reading;
  const choices = reading.role === 'undecided' ? ALL_CHOICES : DECIDED_CHOICES;
  return {
    ...(files[file.place] as ListedFile),
    ...reading,
    ...file,
    choices,
    note: file.lacksAnswer ? 'No answer.' : reading.reason,
  };
}

function worthOf({ fields: { points } }: PendingZip): string {
  if (points === undefined) return '';
  return points === null ? 'unbounded' : String(exactPoints(points));
}

export const zipAddress = (problem: Problem, { id }: PendingZip): string =>
  `${problemHome(problem)}/test-archive/${id}`;

export function testZipView({ app, request }: Call, problem: Problem, zip: PendingZip, review: Review): TestZipView {
  const { faults, files, roles } = review;
  const rules = rulesInDraft(app, problem.id);
  const needsAnswers = !rules.solver && !needsNoAnswer(rules);
  const page = pageOf(request, files, FILES_ON_A_PAGE);
  return {
    ...problemPage(problem, draftProgress(app, problem)),
    title: `${zip.archive.name} · ${problem.title}`,
    // A page that refreshed itself would be in the way of corrections.
    busy: false,
    address: zipAddress(problem, zip),
    summary: {
      zipName: zip.archive.name,
      worth: worthOf(zip),
      roles: roles.map((one) => ({ ...one, ...ROLE_WORDS[one.role] })),
      faults,
      unanswered: needsAnswers ? files.filter(({ lacksAnswer }) => lacksAnswer).length : 0,
      addable: faults > 0 ? 0 : zip.readings.filter(({ role }) => isInput(role)).length,
      hasUndecided: roles.some(({ role }) => role === 'undecided'),
    },
    files: {
      ...page,
      items: page.items.map((file) => rowOf(zip, file)),
      pages: Math.ceil(files.length / FILES_ON_A_PAGE),
    },
  };
}

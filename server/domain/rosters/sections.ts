// A contestant is in one group, but Canvas writes "Lab 1 and Lab 2", and Moodle "Lab 1, Lab 2", for a student in both.
// "Research and Development" looks just the same, so the organiser is asked.

import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { caseless } from '../../base/plain-text.ts';
import { invalid } from '../../base/refusal.ts';
import type { Contest } from '../contests/contests.ts';
import { groupName, groupNamed, groupsOf } from '../contests/groups.ts';
import type { RosterRow } from './parse-roster.ts';

const MAX_PIECES = 20;

/** Canvas joins sections in the teacher's language. The joint is captured, so that splitting keeps it. */
const JOINT = /(,? (?:and|und|y|et|e|и|و|和) |, |، |、)/;

/** Splits at each joint, except within the name of a section that is known. */
function sectionsIn(cell: string, known: Set<string>): string[] {
  const pieces = cell.split(JOINT);
  if (pieces.length > 2 * MAX_PIECES) return [];
  const sections: string[] = [];
  for (let start = 0, end = 0; start < pieces.length; start = end + 1) {
    end = start === 0 ? Math.max(1, pieces.length - 2) : pieces.length;
    while (end > start + 1 && !known.has(caseless(pieces.slice(start, end).join('')))) end -= 2;
    sections.push(pieces.slice(start, end).join(''));
  }
  return [...new Set(sections)].filter(Boolean);
}

/** Whether sections are named alike, such as "Lab 1" and "Lab 2", or "Group A" and "Group B". */
function areAlike(sections: string[]): boolean {
  const stems = sections.map((name) => caseless(name).replace(/\d+|(?<= )\S$/g, '#'));
  return new Set(stems).size < stems.length;
}

/** Gives each row the sections that its cell may list. `listsSections` says that the file is from a course system. */
export async function withSections(
  app: App,
  contest: Contest,
  rows: RosterRow[],
  listsSections: boolean,
): Promise<RosterRow[]> {
  const cells = [...new Set(rows.map(({ group }) => group))].filter(Boolean);
  const known = new Set(groupsOf(app, contest).flatMap(({ name }) => (JOINT.test(name) ? [] : caseless(name))));
  const lists = new Map<string, string[]>();
  // A list is longer than the sections in it, so those are known by the time that it is split.
  cells.sort((a, b) => a.length - b.length);
  await inSlices(cells, (cell) => {
    const sections = sectionsIn(cell, known);
    const isSurelyList =
      sections.length > 1 && (areAlike(sections) || sections.some((one) => known.has(caseless(one))));
    // A section that the whole class is in is often named after the course, and tells nobody apart.
    const mayBeList = sections.length > 1 && listsSections && cells.length > 1;
    if (!isSurelyList) known.add(caseless(cell));
    if (!isSurelyList && !mayBeList) return;
    const spelled = sections.map((one) => groupNamed(app, contest, one));
    lists.set(cell, spelled);
  });
  return rows.map((row) => (lists.has(row.group) ? { ...row, sections: lists.get(row.group) as string[] } : row));
}

type Listed = Pick<RosterRow, 'group' | 'sections'>;

/** The group that a row gives to somebody who is in `current`. Whoever is in one of its sections stays there. */
export const groupFor = ({ group, sections }: Listed, current: string | null | undefined): string =>
  current && sections.includes(current) ? current : group;

type Planned = RosterRow & { account: { group: string | null } | null };

export interface SectionQuestion {
  cell: string;
  /** The cell's sections, and then the whole cell if a group can be called that. */
  options: string[];
  rows: number[];
  /** False if all of these rows are already in a group of exactly that name. */
  needsAnswer: boolean;
}

export function sectionQuestions(plan: Planned[]): SectionQuestion[] {
  const questions = new Map<string, SectionQuestion>();
  for (const { row, group: cell, sections, account, fault } of plan) {
    if (fault || sections.length === 0 || sections.includes(account?.group ?? '')) continue;
    const question = questions.get(cell) ?? {
      cell,
      options: groupName.safeParse(cell).success ? [...sections, cell] : sections,
      rows: [],
      needsAnswer: false,
    };
    question.rows.push(row);
    question.needsAnswer ||= account?.group !== cell;
    questions.set(cell, question);
  }
  return [...questions.values()];
}

/** The group that is meant, by the cell that lists several. */
export const sectionsField = z.record(z.string(), groupName);

/** The row in the one group that it is to have. */
export function inOneSection<Row extends Planned>(row: Row, answers: Map<string, string>): Row {
  if (row.sections.length === 0) return row;
  const current = row.account?.group ?? '';
  const kept = current === row.group ? current : undefined;
  const group = row.sections.includes(current) ? current : (answers.get(row.group) ?? kept);
  if (group !== undefined) return { ...row, group, sections: [] };
  const question = `"${row.group}" in row ${row.row} may be several sections, and a contestant is in one.`;
  throw invalid(`${question} Choose which is meant.`).at('sections');
}

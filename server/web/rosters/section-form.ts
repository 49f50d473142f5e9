// The preview's questions about cells that may list several sections.

import { z } from 'zod';
import { count } from '../../../common/format.ts';
import { blankOr, parse } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import type { PlannedRow } from '../../domain/rosters/plan-roster.ts';
import { type SectionQuestion, sectionQuestions } from '../../domain/rosters/sections.ts';

const MAX_LISTED = 100;

export interface SectionsView {
  fields: { name: string; label: string; value: string; options: string[][] }[];
  unlisted: number;
}

/** A question's field is named after its first row, not its cell, since the audit log may quote a field's name. */
const fieldOf = ({ rows }: SectionQuestion): string => `section-${rows[0]}`;

export function sectionsView(plan: PlannedRow[]): SectionsView {
  const questions = sectionQuestions(plan);
  const fields = questions.slice(0, MAX_LISTED).map((question) => {
    const { cell, options, rows, needsAnswer } = question;
    return {
      name: fieldOf(question),
      label: `${cell} (${count(rows.length, 'row')})`,
      value: needsAnswer ? '' : cell,
      options: [['', 'Choose'], ...options.map((name) => [name, name === cell ? `One section called ${name}` : name])],
    };
  });
  return { fields, unlisted: questions.length - fields.length };
}

const forAllField = z.object({ sections: blankOr(z.enum(['first', 'last', 'whole'])) });

/** The answers by cell, as the API takes them. */
export function sectionsSent(plan: PlannedRow[], body: Record<string, unknown>): Record<string, unknown> {
  const forAll = parse(forAllField, body).sections;
  const answers = sectionQuestions(plan).flatMap((question) => {
    const { cell, options } = question;
    const ready = { first: options[0], last: options.findLast((name) => name !== cell), whole: cell };
    const answer = body[fieldOf(question)] || (forAll && ready[forAll]);
    if (answer === cell && !options.includes(cell))
      throw invalid(`"${cell}" is too long for a group's name. Choose one of its sections.`).at(fieldOf(question));
    return answer ? [[cell, answer]] : [];
  });
  return Object.fromEntries(answers);
}

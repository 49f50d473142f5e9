// The report on an import of packages.

import { count } from '../../../common/format.ts';
import type { Import } from '../../domain/authoring/import-problems.ts';
import { problemHome } from '../rejudging/heading-view.ts';

interface ImportRow {
  slug: string;
  /** Null unless the problem was imported. */
  address: string | null;
  title: string | null;
  refusal: string | null;
  /** Null unless the package waits for the setter's consent. */
  doubts: string[] | null;
  contents: string;
}

export interface ImportReportView {
  title: string;
  report: string;
  summary: string;
  rows: ImportRow[];
  /** Null if no package waits for the setter's consent. */
  declineLabel: string | null;
}

const importRow = ({ slug, state, read, refusal }: Import): ImportRow => ({
  slug,
  address: state === 'imported' ? problemHome({ slug }) : null,
  title: read?.content.title ?? null,
  refusal: refusal?.message ?? null,
  doubts: state === 'waiting' ? (read?.doubts ?? []) : null,
  contents: `${count(read?.content.testCases.length ?? 0, 'test case')} and ${count(read?.content.origin.notes.length ?? 0, 'note')}`,
});

export function importReportView(report: string, imports: Import[]): ImportReportView {
  const howMany = (wanted: Import['state']): number => imports.filter(({ state }) => state === wanted).length;
  const waiting = howMany('waiting');
  const page = { title: 'Import problems', report, rows: imports.map(importRow) };
  const imported = `${howMany('imported')} of ${count(imports.length, 'problem')} imported.`;
  if (waiting === 0) return { ...page, summary: imported, declineLabel: null };
  return {
    ...page,
    summary: `${imported} ${waiting} may score otherwise here than at home, and ${waiting === 1 ? 'waits' : 'wait'} for your word.`,
    declineLabel: waiting === 1 ? 'Leave it out' : 'Leave them out',
  };
}

import type { ZipEntries } from '../../base/uploads/archives.ts';
import type { ProblemContent, Statement } from '../problems/model.ts';
import { exportPrograms } from './export-programs.ts';
import { exportTestSet, isScoring } from './export-test-set.ts';
import { LINEJUDGE_FILE, type WrittenSettings } from './linejudge-settings.ts';
import { standInUuid } from './stand-in-uuid.ts';
import { isFigureOf, STATEMENT_EXTENSIONS, STATEMENT_NAME } from './statement-layout.ts';
import { yamlText } from './yaml-text.ts';

/** A 2025-09 package in a folder named `slug`, which imports as the same problem. */
export function packageEntries(slug: string, content: ProblemContent): ZipEntries {
  const { title, statement, origin } = content;
  const entries: ZipEntries = new Map();
  const problem = {
    problem_format_version: '2025-09',
    type: [isScoring(content) ? 'scoring' : 'pass-fail', 'submit-answer'],
    name: title,
    uuid: standInUuid(title, statement),
  };
  // Sorted, so that the same problem always gives the same bytes.
  const metadata = Object.entries(origin.metadata)
    .filter(([key]) => key === 'uuid' || !(key in problem))
    .sort(byKey);
  entries.set('problem.yaml', yamlText({ ...problem, ...Object.fromEntries(metadata) }));

  const { groups, comparison, ...others }: WrittenSettings = {
    example: content.example || undefined,
    ...exportStatement(statement, entries),
    ...exportPrograms(content.rules, entries),
    ...exportTestSet(content, entries),
    notes: origin.notes,
  };
  const said = Object.entries(others).filter(([, value]) => typeof value !== 'object' || Object.keys(value).length > 0);
  entries.set(LINEJUDGE_FILE, yamlText({ comparison, groups, ...Object.fromEntries(said) }));
  return new Map([...entries].sort(byKey).map(([path, file]) => [`${slug}/${path}`, file]));
}

const byKey = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : 1);

function exportStatement(statement: Statement, entries: ZipEntries): WrittenSettings {
  const { format, text, files, attachments } = statement;
  for (const [name, blob] of Object.entries(files)) entries.set(`statement/${name}`, blob);
  for (const [name, blob] of Object.entries(attachments)) entries.set(`attachments/${name}`, blob);

  const name = format === 'pdf' ? text : `problem.en${STATEMENT_EXTENSIONS[format]}`;
  if (format !== 'pdf') entries.set(`statement/${name}`, text);
  return {
    statement: STATEMENT_NAME.test(name) ? undefined : `statement/${name}`,
    figures: Object.keys(files)
      .filter((figure) => !isFigureOf(statement, figure))
      .sort(),
  };
}

import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { ZipEntries } from '../../base/uploads/archives.ts';
import type { Explanation, ProblemContent, Statement } from '../problems/model.ts';
import { exportPrograms } from './export-programs.ts';
import { exportTestSet, isScoring } from './export-test-set.ts';
import { fallbackUuid } from './fallback-uuid.ts';
import { LINEJUDGE_FILE, type WrittenSettings } from './linejudge-settings.ts';
import { exportPuzzle } from './puzzle-package.ts';
import { exportStarters } from './starters.ts';
import { isFigureOf, STATEMENT_EXTENSIONS, STATEMENT_NAME } from './statement-layout.ts';
import { yamlText } from './yaml-text.ts';

/** A 2025-09 package in a folder named `slug`, which imports as the same problem. */
export function packageEntries(slug: string, content: ProblemContent): ZipEntries {
  const { title, titles = {}, statement, origin } = content;
  const entries: ZipEntries = new Map();
  const problem = {
    problem_format_version: '2025-09',
    type: [isScoring(content) ? 'scoring' : 'pass-fail', 'submit-answer'],
    name: Object.keys(titles).length > 0 ? titles : title,
    uuid: fallbackUuid(title, statement),
  };
  // Sorted, so that the same problem always gives the same bytes.
  const metadata = Object.entries(origin.metadata)
    .filter(([key]) => key === 'uuid' || !(key in problem))
    .sort(byKey);
  entries.set('problem.yaml', yamlText({ ...problem, ...Object.fromEntries(metadata) }));
  exportStarters(statement, entries);
  exportExplanations(statement, entries);

  const { groups, comparison, ...others }: WrittenSettings = {
    example: content.example || undefined,
    level: content.level,
    topics: content.topics,
    ...exportStatement(statement, entries),
    ...(content.rules.puzzle
      ? exportPuzzle(content.rules.puzzle.answers, content, entries)
      : { ...exportPrograms(content, entries), ...exportTestSet(content, entries) }),
    notes: origin.notes,
  };
  const said = Object.entries(others).filter(([, value]) => typeof value !== 'object' || Object.keys(value).length > 0);
  entries.set(LINEJUDGE_FILE, yamlText({ comparison, groups, ...Object.fromEntries(said) }));
  return new Map([...entries].sort(byKey).map(([path, file]) => [`${slug}/${path}`, file]));
}

const byKey = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : 1);

function exportStatement(statement: Statement, entries: ZipEntries): WrittenSettings {
  const { files, attachments, translations = [] } = statement;
  for (const [name, blob] of Object.entries(files)) entries.set(`statement/${name}`, blob);
  for (const [name, blob] of Object.entries(attachments)) entries.set(`attachments/${name}`, blob);

  const versions = [{ language: 'en', ...statement }, ...translations];
  const [name = ''] = versions.map(({ format, text, language }, index) => {
    if (format === 'pdf' && index === 0) return text;
    const own = `problem.${language}${STATEMENT_EXTENSIONS[format]}`;
    entries.set(`statement/${own}`, format === 'pdf' ? (files[text] as BlobRef) : text);
    return own;
  });
  return {
    statement: STATEMENT_NAME.test(name) && translations.length === 0 ? undefined : `statement/${name}`,
    figures: Object.keys(files)
      .filter((figure) => !versions.some((version) => isFigureOf(version, figure)))
      .sort(),
  };
}

function exportExplanations({ hints = [], editorial }: Statement, entries: ZipEntries): void {
  const put = (folder: string, stem: string, { versions, files }: Explanation): void => {
    for (const [name, blob] of Object.entries(files)) entries.set(`${folder}/${name}`, blob);
    for (const { language, format, text } of versions)
      if (format !== 'pdf') entries.set(`${folder}/${stem}.${language}${STATEMENT_EXTENSIONS[format]}`, `${text}\n`);
  };
  for (const [index, hint] of hints.entries()) put('hints', `${index + 1}`, hint);
  if (editorial) put('solution', 'solution', editorial);
}

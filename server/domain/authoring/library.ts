// The packages that ship with the judge. Listing and previewing them stores nothing.
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packageRoot } from '../../../common/package-root.ts';
import { folded } from '../../base/plain-text.ts';
import { notFound } from '../../base/refusal.ts';
import { readLinejudgeSettings } from '../packages/linejudge-settings.ts';
import { NotUnderstood } from '../packages/not-understood.ts';
import { readProblemSettings } from '../packages/problem-settings.ts';
import type { SettingsSource } from '../packages/settings-file.ts';
import type { Classification, ProblemFilter } from '../problems/classification.ts';

const LIBRARY_FOLDER = join(packageRoot, 'problems');

export interface LibraryProblem extends Classification {
  slug: string;
  title: string;
}

export const folderOf = (slug: string): string => join(LIBRARY_FOLDER, slug);

async function readEntry(slug: string): Promise<LibraryProblem> {
  const source: SettingsSource = {
    has: (path) => existsSync(join(folderOf(slug), path)),
    text: (path) => readFile(join(folderOf(slug), path), 'utf8'),
    notUnderstood: new NotUnderstood(),
  };
  const { titles } = await readProblemSettings(source);
  const { level = null, topics = [] } = await readLinejudgeSettings(source);
  return { slug, title: titles.en ?? slug, level, topics };
}

async function readLibrary(): Promise<LibraryProblem[]> {
  const slugs = (await readdir(LIBRARY_FOLDER)).filter((name) => existsSync(join(folderOf(name), 'problem.yaml')));
  const entries = await Promise.all(slugs.map(readEntry));
  return entries.sort((a, b) => (a.level ?? 0) - (b.level ?? 0) || a.title.localeCompare(b.title, 'en'));
}

let library: LibraryProblem[] | undefined;

/** The library's problems by level and title. Their settings are read on first use. */
export async function libraryProblems({ search = '', level, topic }: ProblemFilter = {}): Promise<LibraryProblem[]> {
  library ??= await readLibrary();
  return library.filter(
    (problem) =>
      (!level || problem.level === level) &&
      (!topic || problem.topics.includes(topic.toLowerCase())) &&
      folded([problem.title, problem.slug, ...problem.topics].join(' ')).includes(folded(search)),
  );
}

export async function libraryProblemNamed(slug: string): Promise<LibraryProblem> {
  return (await libraryProblems()).find((problem) => problem.slug === slug) ?? notFound('problem in the library');
}

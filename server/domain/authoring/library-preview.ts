// A library problem's statement and samples, read straight from its folder.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from '../../base/app.ts';
import type { Asker } from '../../base/parsing/run-parser.ts';
import { notFound } from '../../base/refusal.ts';
import { isFigureOf } from '../packages/statement-layout.ts';
import { type Excerpt, excerptOfText } from '../problems/excerpt.ts';
import type { Statement } from '../problems/model.ts';
import { renderText, SAMPLE_BYTES, type ShownStatement } from '../problems/shown-statement.ts';
import { folderOf, type LibraryProblem } from './library.ts';
import { emptyStatement } from './statement-form.ts';

/** Rendering needs only the figures' names. */
const NOT_STORED = { hash: '', size: 0 };

const statementFolder = ({ slug }: LibraryProblem): string => join(folderOf(slug), 'statement');

async function statementOf(problem: LibraryProblem): Promise<Statement> {
  const text = await readFile(join(statementFolder(problem), 'problem.en.md'), 'utf8');
  const figures = (await readdir(statementFolder(problem))).filter((name) =>
    isFigureOf({ format: 'markdown', text }, name),
  );
  return {
    ...emptyStatement,
    language: 'en',
    text,
    files: Object.fromEntries(figures.map((name) => [name, NOT_STORED])),
  };
}

async function samplesOf({ slug }: LibraryProblem): Promise<ShownStatement['samples']> {
  const folder = join(folderOf(slug), 'data/sample');
  const files = (await readdir(folder)).sort();
  const excerpt = async (file: string): Promise<Excerpt | null> =>
    files.includes(file) ? excerptOfText(await readFile(join(folder, file), 'utf8'), SAMPLE_BYTES) : null;
  const names = files.flatMap((file) => /^(.+)\.in$/.exec(file)?.[1] ?? []);
  return Promise.all(
    names.map(async (name) => ({ name, input: await excerpt(`${name}.in`), answer: await excerpt(`${name}.ans`) })),
  );
}

/** `base` is the preview's address, below which its figures are served. */
export async function previewOf(
  app: App,
  asker: Asker,
  problem: LibraryProblem,
  base: string,
): Promise<ShownStatement> {
  const statement = await statementOf(problem);
  const html = await renderText(app, asker, statement, base);
  const samples = await samplesOf(problem);
  return { statement, samples, html, direction: 'ltr', languages: [], fault: null, missingFigures: [] };
}

export async function figureOf(problem: LibraryProblem, name: string): Promise<Buffer> {
  const { files } = await statementOf(problem);
  return Object.hasOwn(files, name) ? readFile(join(statementFolder(problem), name)) : notFound('file');
}

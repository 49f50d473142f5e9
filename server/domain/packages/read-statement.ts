import { posix } from 'node:path';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { pace } from '../../../common/text/pace.ts';
import { someOf } from '../../../common/verify/some-of.ts';
import { isVisible } from '../../base/plain-text.ts';
import { invalid } from '../../base/refusal.ts';
import { latexTitle } from '../problems/latex/title.ts';
import type { Statement } from '../problems/model.ts';
import { withConstants } from './constants.ts';
import type { OpenPackage } from './open-package.ts';
import type { PackageFiles } from './package-files.ts';
import { isFigureOf, STATEMENT_EXTENSIONS, STATEMENT_NAME } from './statement-layout.ts';
import { requireSmall } from './text-files.ts';

const FORMATS = Object.keys(STATEMENT_EXTENSIONS) as Statement['format'][];

const formatOf = (path: string): Statement['format'] | undefined =>
  FORMATS.find((format) => STATEMENT_EXTENSIONS[format] === posix.extname(path).toLowerCase());

const languageOf = (path: string): string => STATEMENT_NAME.exec(posix.basename(path))?.[1] ?? 'en';

export async function readStatement(open: OpenPackage): Promise<{ title: string; statement: Statement }> {
  const { files, problem, settings } = open;
  const attachments = await takeAll(files, 'attachments', namesBelow(files, 'attachments'));
  const path = settings.statement ?? chooseStatement(open);
  const { titles } = problem;
  const named = titles[languageOf(path ?? '')] ?? titles.en ?? Object.values(titles)[0];
  const titled = (statement: Statement): { title: string; statement: Statement } => {
    const written = statement.format === 'latex' ? latexTitle(statement.text) : null;
    const title = [named?.trim(), written].find((text) => text && isVisible(text));
    if (!title) files.notes.add('problem.yaml gives no name, so the problem was called Untitled.');
    return { title: title || 'Untitled', statement };
  };
  if (!path) {
    files.notes.add('The package has no statement in Markdown, LaTeX or PDF, such as statement/problem.en.md.');
    return titled({ format: 'markdown', text: '', files: {}, attachments });
  }

  const format = formatOf(path);
  if (!format || !files.has(path)) {
    throw invalid(`linejudge.yaml: statement: ${path} is not a .md, .tex or .pdf file in the package. Name one.`);
  }
  const folder = posix.dirname(path);
  const text = format === 'pdf' ? posix.basename(path) : await readText(open, path);
  const figures = new Set(format === 'pdf' ? [text] : []);
  for (const name of namesBelow(files, folder)) {
    await pace();
    if (isFigureOf({ format, text }, name)) figures.add(name);
  }
  for (const name of settings.figures) {
    if (!files.has(posix.join(folder, name))) {
      throw invalid(`linejudge.yaml: figures: There is no ${name} beside the statement. Add it, or unlist it.`);
    }
    figures.add(name);
  }
  return titled({ format, text, files: await takeAll(files, folder, [...figures]), attachments });
}

/** English if there is one, and then the format that shows best as a page. */
function chooseStatement({ files, settings }: OpenPackage): string | undefined {
  const rank = (path: string): number =>
    (/^en\b/.test(languageOf(path)) ? 0 : FORMATS.length) + FORMATS.indexOf(formatOf(path) ?? 'pdf');
  const [chosen, ...others] = files.paths
    .filter((path) => /^((problem_)?statement\/[^/]+|problem\.pdf)$/.test(path))
    .filter((path) => STATEMENT_NAME.test(posix.basename(path)) && !settings.figures.includes(posix.basename(path)))
    .sort((a, b) => rank(a) - rank(b));
  files.leaveOut(others, `A problem has one statement, here ${chosen}. Left out: ${someOf(others)}.`);
  return chosen;
}

async function readText({ files, problem }: OpenPackage, path: string): Promise<string> {
  const written = await files.text(path);
  const pieces = formatOf(path) === 'latex' ? written.split(/(?<=^[ \t]{0,20})(\\input\{[\w./-]+\})/m) : [written];
  let text = '';
  for (const piece of pieces) {
    const name = /^\\input\{(.+?)(\.tex)?\}$/.exec(piece)?.[1];
    const included = name && posix.join(posix.dirname(path), `${name}.tex`);
    text += included && files.has(included) ? await files.text(included) : piece;
    requireSmall(`${path}, with the files it includes,`, text.length);
  }
  return withConstants(problem.constants, path, text);
}

const namesBelow = (files: PackageFiles, folder: string): string[] =>
  files.below(folder).map((path) => path.slice(folder.length + 1));

async function takeAll(files: PackageFiles, folder: string, names: string[]): Promise<Record<string, BlobRef>> {
  const taken: [string, BlobRef][] = [];
  for (const name of names) taken.push([name, await files.takeAsItIs(posix.join(folder, name))]);
  return Object.fromEntries(taken);
}

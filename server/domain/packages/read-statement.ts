import { posix } from 'node:path';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { pace } from '../../../common/text/pace.ts';
import { someOf } from '../../../common/verify/some-of.ts';
import { isVisible } from '../../base/plain-text.ts';
import { invalid } from '../../base/refusal.ts';
import { latexTitle } from '../problems/latex/title.ts';
import type { Statement, Translation } from '../problems/model.ts';
import { type Titles, titlesWith } from '../problems/titles.ts';
import { withConstants } from './constants.ts';
import type { OpenPackage } from './open-package.ts';
import type { PackageFiles } from './package-files.ts';
import { isFigureOf, STATEMENT_EXTENSIONS, STATEMENT_NAME } from './statement-layout.ts';
import { requireSmall } from './text-files.ts';

const MAX_LANGUAGES = 100;
const FORMATS = Object.keys(STATEMENT_EXTENSIONS) as Statement['format'][];

const formatOf = (path: string): Statement['format'] | undefined =>
  FORMATS.find((format) => STATEMENT_EXTENSIONS[format] === posix.extname(path).toLowerCase());

const languageOf = (path: string): string => STATEMENT_NAME.exec(posix.basename(path))?.[1] ?? 'en';

export interface StatementFile {
  path: string;
  language: string;
}

/** For each language, the format that shows best as a page. English comes first. */
function chooseStatements(files: PackageFiles, given: StatementFile[]): StatementFile[] {
  const rank = ({ path, language }: StatementFile): number =>
    (/^en\b/.test(language) ? 0 : FORMATS.length) + FORMATS.indexOf(formatOf(path) ?? 'pdf');
  const ranked = given.filter(({ path }) => formatOf(path)).sort((a, b) => rank(a) - rank(b));
  const chosen = ranked
    .filter((one) => one === ranked.find(({ language }) => language === one.language))
    .slice(0, MAX_LANGUAGES);
  const others = ranked.filter((one) => !chosen.includes(one)).map(({ path }) => path);
  files.leaveOut(others, `Each language has one text. Left out: ${someOf(others)}.`);
  if (chosen.length === 0)
    files.notes.add('The package has no statement in Markdown, LaTeX, HTML or PDF, such as statement/problem.en.md.');
  return chosen;
}

interface StatementOptions {
  /** This one goes first, whatever its language. */
  main?: StatementFile | undefined;
  constants?: Map<string, string>;
  rewrite?: ((text: string) => string) | undefined;
}

/** `attached` has each attachment's name and path. */
export async function takeStatement(
  files: PackageFiles,
  given: StatementFile[],
  attached: [name: string, path: string][],
  { main, constants = new Map(), rewrite = (text) => text }: StatementOptions = {},
): Promise<Statement> {
  const others = given.filter(({ language }) => language !== main?.language);
  const chosen = main
    ? [main, ...(others.length > 0 ? chooseStatements(files, others) : [])]
    : chooseStatements(files, given);
  const figures = new Map<string, string>();
  const versions = [] as Translation[];
  for (const { path, language } of chosen) {
    const format = formatOf(path) ?? 'pdf';
    const folder = posix.dirname(path);
    const own = posix.basename(path);
    const text =
      format !== 'pdf'
        ? rewrite(await readText(files, constants, path))
        : figures.has(own)
          ? `problem.${language}.pdf`
          : own;
    if (format === 'pdf') figures.set(text, path);
    for (const name of format === 'pdf' ? [] : namesBeside(files, folder)) {
      await pace();
      const isStatement = given.some((one) => one.path === posix.join(folder, name));
      if (isFigureOf({ format, text }, name) && !isStatement && !figures.has(name))
        figures.set(name, posix.join(folder, name));
    }
    versions.push({ language, format, text });
  }
  const [{ language, ...first } = { language: 'en', format: 'markdown' as const, text: '' }, ...translations] =
    versions;
  return {
    ...first,
    ...(language !== 'en' && { language }),
    ...(translations.length > 0 && { translations }),
    files: await takeAll(files, [...figures]),
    attachments: await takeAll(files, attached),
  };
}

export async function readStatement({
  files,
  problem,
  settings,
}: OpenPackage): Promise<{ title: string; titles: Titles; statement: Statement }> {
  const named = settings.statement;
  if (named && !(formatOf(named) && files.has(named)))
    throw invalid(
      `linejudge.yaml: statement: ${named} is not a .md, .tex, .html or .pdf file in the package. Name one.`,
    );
  const given = files.paths
    .filter((path) => /^((problem_)?statement\/[^/]+|problem\.pdf)$/.test(path))
    .filter((path) => STATEMENT_NAME.test(posix.basename(path)) && !settings.figures.includes(posix.basename(path)))
    .map((path) => ({ path, language: languageOf(path) }));
  const attached = namesBelow(files, 'attachments').map((name): [string, string] => [name, `attachments/${name}`]);
  const main = named ? { path: named, language: languageOf(named) } : undefined;
  const statement = await takeStatement(files, given, attached, { main, constants: problem.constants });
  for (const name of settings.figures) {
    const path = posix.join(posix.dirname(named ?? given[0]?.path ?? 'statement/'), name);
    if (!files.has(path))
      throw invalid(`linejudge.yaml: figures: There is no ${name} beside the statement. Add it, or unlist it.`);
    statement.files[name] = await files.takeAsItIs(path);
  }
  const { titles } = problem;
  const written = statement.format === 'latex' ? latexTitle(statement.text) : null;
  const titled = titles[statement.language ?? 'en'] ?? titles.en ?? Object.values(titles)[0];
  const title = [titled?.trim(), written].find((text) => text && isVisible(text));
  if (!title) files.notes.add('problem.yaml gives no name, so the problem was called Untitled.');
  const inTranslations = (statement.translations ?? []).map(({ language, format, text }) => [
    language,
    (format === 'latex' && latexTitle(text)) || '',
  ]);
  const others = { ...Object.fromEntries(inTranslations), ...titles };
  const first = title || 'Untitled';
  return { title: first, titles: titlesWith(first, statement.language ?? 'en', others), statement };
}

async function readText(files: PackageFiles, constants: Map<string, string>, path: string): Promise<string> {
  const written = await files.text(path);
  const pieces = formatOf(path) === 'latex' ? written.split(/(?<=^[ \t]{0,20})(\\input\{[\w./-]+\})/m) : [written];
  let text = '';
  for (const piece of pieces) {
    const name = /^\\input\{(.+?)(\.tex)?\}$/.exec(piece)?.[1];
    const included = name && posix.join(posix.dirname(path), `${name}.tex`);
    text += included && files.has(included) ? await files.text(included) : piece;
    requireSmall(`${path}, with the files it includes,`, text.length);
  }
  return withConstants(constants, path, text);
}

const namesBelow = (files: PackageFiles, folder: string): string[] =>
  files.below(folder).map((path) => path.slice(folder.length + 1));

/** A statement at the package's top lies among the answers, so only pictures count as its figures. */
const namesBeside = (files: PackageFiles, folder: string): string[] =>
  folder === '.' ? files.paths.filter((path) => /\.(png|jpe?g|svg|gif|webp)$/i.test(path)) : namesBelow(files, folder);

async function takeAll(files: PackageFiles, named: [name: string, path: string][]): Promise<Record<string, BlobRef>> {
  const taken: [string, BlobRef][] = [];
  for (const [name, path] of named) taken.push([name, await files.takeAsItIs(path)]);
  return Object.fromEntries(taken);
}

// A package's hints and editorial. They are read as statements are, each with the figures that it names.

import { posix } from 'node:path';
import { groupedBy } from '../../../common/grouped-by.ts';
import { tooLarge } from '../../base/refusal.ts';
import {
  editorialPdfName,
  MAX_HINT_LENGTH,
  MAX_HINTS,
  refuseLongExplanations,
  tidied,
} from '../problems/explanations.ts';
import type { Explanation, Statement } from '../problems/model.ts';
import type { OpenPackage } from './open-package.ts';
import { type StatementFile, takeStatement } from './read-statement.ts';

const LANGUAGE = String.raw`(?:\.(?<language>[a-z]{2,3}(?:[-_]\w+)?))?`;
const HINT = new RegExp(String.raw`^hints/(?<number>\d{1,6})${LANGUAGE}\.md$`);
/** The first of these that a package has is its editorial. Google's archive calls it an analysis. */
const EDITORIALS = [
  new RegExp(String.raw`^solution/solution${LANGUAGE}\.(md|tex|html|pdf)$`),
  /^problem_statement\/analysis\.html$/,
  /^analysis\.pdf$/,
];

/** A file that names no language is in the statement's. */
const filesMatching = ({ files }: OpenPackage, pattern: RegExp, { language = 'en' }: Statement): StatementFile[] =>
  files.paths
    .filter((path) => pattern.test(path))
    .map((path) => ({ path, language: pattern.exec(path)?.groups?.language ?? language }));

/** Undefined if every text is empty. */
async function takeExplanation(open: OpenPackage, given: StatementFile[]): Promise<Explanation | undefined> {
  const taken = await takeStatement(open.files, given, [], { constants: open.problem.constants });
  const { language = 'en', format, text, translations = [] } = taken;
  const all = [{ language, format, text }, ...translations];
  // A PDF gets the name under which it is exported, so that it cannot take another language's.
  const pdfs = new Map(
    all.flatMap((one) => (one.format === 'pdf' ? [[one.text, editorialPdfName(one.language)]] : [])),
  );
  const files = Object.fromEntries(Object.entries(taken.files).map(([name, file]) => [pdfs.get(name) ?? name, file]));
  const versions = all
    .map((one) => ({ ...one, text: one.format === 'pdf' ? editorialPdfName(one.language) : tidied(one.text) }))
    .filter((one) => one.text);
  return versions.length > 0 ? { versions, files } : undefined;
}

async function readHints(open: OpenPackage, statement: Statement): Promise<Explanation[]> {
  const numberOf = ({ path }: StatementFile): number => Number.parseInt(posix.basename(path), 10);
  const byNumber = [...groupedBy(filesMatching(open, HINT, statement), numberOf)].sort(([a], [b]) => a - b);
  if (byNumber.length > MAX_HINTS)
    throw tooLarge(`hints/ has ${byNumber.length} hints, and a problem is limited to ${MAX_HINTS}. Join some.`);
  const hints: Explanation[] = [];
  for (const [number, given] of byNumber) {
    const hint = await takeExplanation(open, given);
    const long = hint?.versions.find(({ text }) => text.length > MAX_HINT_LENGTH);
    if (long) {
      const limit = MAX_HINT_LENGTH.toLocaleString('en');
      throw tooLarge(
        `hints/${number}.${long.language}.md is longer than the limit of ${limit} characters. Shorten it.`,
      );
    }
    if (hint) hints.push(hint);
    if (!hint || number !== hints.length)
      open.files.notes.add('hints/: a number is missing or a hint is empty, so the hints are numbered again from 1.');
  }
  return hints;
}

async function readEditorial(open: OpenPackage, statement: Statement): Promise<Explanation | undefined> {
  const given = EDITORIALS.map((pattern) => filesMatching(open, pattern, statement)).find(({ length }) => length > 0);
  return given && takeExplanation(open, given);
}

export async function readExplanations(
  open: OpenPackage,
  statement: Statement,
): Promise<Pick<Statement, 'hints' | 'editorial'>> {
  const hints = await readHints(open, statement);
  const editorial = await readEditorial(open, statement);
  refuseLongExplanations({ hints, editorial });
  return { ...(hints.length > 0 && { hints }), ...(editorial && { editorial }) };
}

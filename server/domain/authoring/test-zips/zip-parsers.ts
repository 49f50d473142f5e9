// The steps from a zip to its test cases. Each goes through all of its files, which may be thousands.

import { groupedBy } from '../../../../common/grouped-by.ts';
import { isClutter } from '../../../../common/match-names.ts';
import { BULK_LIMITS, type Parser } from '../../../base/parsing/parser.ts';
import { invalid } from '../../../base/refusal.ts';
import { type ListedFile, listZip, unpackedName, unzip } from '../../../base/uploads/archives.ts';
import { Allowance, type SizeLimits, type StagedFile } from '../../../base/uploads/staging.ts';
import type { ProblemRules, TestCaseContent } from '../../problems/model.ts';
import { keepAnswerFile, keepInput } from '../admin-text.ts';
import { type Corrections, corrected } from './corrections.ts';
import { downloadName } from './file-names.ts';
import { pairFiles } from './pair-files.ts';
import { isInput, type Reading, testKey } from './reading.ts';
import { type Review, reviewOf } from './review.ts';

interface Zip {
  archive: StagedFile;
  limits: SizeLimits;
}

const ZIP_LIMITS: Pick<Parser<Zip, unknown>, 'seconds' | 'memoryMib' | 'pastLimit'> = {
  ...BULK_LIMITS,
  pastLimit: (limit) => `Reading the zip passes the limit of ${limit}. Send fewer test cases at a time.`,
};

export const listingParser: Parser<Zip, { files: ListedFile[]; readings: Reading[] }> = {
  name: 'zip-listing',
  activity: 'reading a zip of test cases',
  ...ZIP_LIMITS,
  async run({ archive, limits }) {
    const files = await listZip(archive, new Allowance(limits), (path) => !isClutter(path));
    if (files.length === 0) throw invalid(`${archive.name} holds no files but hidden ones.`).at('archive');
    const [twice] = [...groupedBy(files, ({ name }) => name)].find(([, alike]) => alike.length > 1) ?? [];
    if (twice) throw invalid(`${archive.name} holds two files called ${twice}. Pack it afresh.`).at('archive');
    return { files, readings: pairFiles(files.map(({ name }) => name)) };
  },
};

/** Gives the readings that have changed, by their places. */
export const correctionsParser: Parser<{ readings: Reading[]; corrections: Corrections }, [number, Reading][]> = {
  name: 'zip-corrections',
  activity: 'correcting a zip of test cases',
  ...ZIP_LIMITS,
  run: async ({ readings, corrections }) =>
    [...corrected(readings, corrections).entries()].filter(([place, reading]) => reading !== readings[place]),
};

export const reviewParser: Parser<{ readings: Reading[]; taken: string[] }, Review> = {
  name: 'zip-review',
  activity: 'checking a zip of test cases',
  ...ZIP_LIMITS,
  run: async ({ readings, taken }) => reviewOf(readings, new Set(taken)),
};

interface StoredTests {
  tests: (Pick<TestCaseContent, 'name' | 'kind' | 'input' | 'suppliedAnswer'> & {
    inputName: string | null;
    note: string;
  })[];
  /** The first input and the first answer that may have been misread. */
  doubts: { input: string; answer: string };
}

export const testsParser: Parser<Zip & { used: Reading[]; rules: ProblemRules }, StoredTests> = {
  name: 'zip-tests',
  activity: 'storing a zip of test cases',
  ...ZIP_LIMITS,
  async run({ archive, limits, used, rules }, staging) {
    const wanted = new Set(used.map(({ path }) => path));
    const files = await unzip(archive, staging, new Allowance(limits), (path) => wanted.has(unpackedName(path)));
    const byPath = new Map(files.map((file) => [file.name, file]));
    const answers = new Map(
      used.flatMap((one) => (one.role === 'answer' ? [[testKey(one), byPath.get(one.path)]] : [])),
    );

    const { tests, doubts }: StoredTests = { tests: [], doubts: { input: '', answer: '' } };
    for (const { path, role: kind, test: name } of used) {
      if (!isInput(kind)) continue;
      const inputName = downloadName(path);
      const answerFile = answers.get(testKey({ test: name }));
      const input = await keepInput(staging, byPath.get(path) as StagedFile, inputName !== null);
      const answer = answerFile && (await keepAnswerFile(staging, answerFile, rules));
      doubts.input ||= input.doubt;
      doubts.answer ||= answer?.doubt ?? '';
      const note = `${input.note} ${answer?.note ?? ''}`.trim();
      tests.push({ name, kind, input: input.blob, suppliedAnswer: answer?.blob ?? null, inputName, note });
    }
    return { tests, doubts };
  },
};

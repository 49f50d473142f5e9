import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { archiveKind, unzip } from '../http/archives.ts';
import { receiveFiles } from '../http/multipart.ts';
import { blankOr, parse, textLine, wholeNumber } from '../http/parse.ts';
import type { Call } from '../http/route.ts';
import { Allowance, type StagedFile, Staging } from '../http/staging.ts';
import { defaultTestSettings, type TestCaseContent } from '../problems/model.ts';
import { problemNamed } from '../problems/problems.ts';
import { revisionById } from '../problems/revisions.ts';
import { addTestCase } from '../problems/test-cases.ts';
import { testName } from '../problems/test-names.ts';
import { invalid } from '../refusal.ts';
import { isClutter } from '../submissions/match-names.ts';
import { keepCleaned } from './admin-text.ts';

/** As packages, Polygon and CMS name them: 01.in and 01.ans; 01 and 01.a; input1.txt and output1.txt. */
const ANSWER_NAME = /^(?:(.+)\.(?:ans|out|a|sol|ok)(?:\.txt)?|(?:output|answer)[_.-]?(.+?)(?:\.txt)?)$/i;
const INPUT_NAME = /^(?:(.+)\.(?:in|dat)(?:\.txt)?|input[_.-]?(.+?)(?:\.txt)?|([^.]+))$/i;

interface Pair {
  kind: TestCaseContent['kind'];
  input?: StagedFile;
  answer?: StagedFile;
}

/** Pairs inputs with answers by name, and reports every file that does not fit. */
function pairUp(files: StagedFile[]): Map<string, Pair> {
  const pairs = new Map<string, Pair>();
  const faults: string[] = [];
  for (const file of files) {
    const base = file.name.split('/').at(-1) ?? '';
    const role = ANSWER_NAME.test(base) ? 'answer' : 'input';
    const stem = (role === 'answer' ? ANSWER_NAME : INPUT_NAME).exec(base)?.slice(1).find(Boolean);
    const kind = /(^|\/)samples?/i.test(file.name) ? 'sample' : 'secret';
    const name = kind === 'sample' && !/^sample/i.test(stem ?? '') ? `sample-${stem}` : (stem ?? '');
    const pair = pairs.get(name) ?? { kind };
    const nameFault = testName.safeParse(name).error?.issues[0]?.message;
    if (!stem) faults.push(`${file.name} is neither an input (NAME.in) nor an answer (NAME.ans or NAME.out).`);
    else if (nameFault) faults.push(`${file.name}: ${nameFault}`);
    else if (pair[role])
      faults.push(`${pair[role].name} and ${file.name} are both the ${role} of ${name}. Rename one.`);
    else pairs.set(name, { ...pair, [role]: file });
  }
  for (const { input, answer } of pairs.values())
    if (!input) faults.push(`${answer?.name} has no input of the same name.`);
  if (files.length === 0) faults.push('It holds no files.');
  if (faults.length > 0) throw invalid(`Nothing was added.\n${faults.slice(0, 20).join('\n')}`).at('archive');
  return pairs;
}

/** Adds them all or none, and returns how many. */
export function receiveTestArchive({ judge, request, param }: Call): Promise<number> {
  const { inputBytes, packageBytes, packageFiles } = judge.settings.limits;
  const problem = problemNamed(judge, param('problem'));
  const isExact = revisionById(judge, problem.revisionId).rules.comparison.mode === 'exact';
  return Staging.during(judge.blobs, async (staging) => {
    const [zip] = await receiveFiles(request, staging, { fileBytes: packageBytes, totalBytes: packageBytes, files: 1 });
    if (!zip || archiveKind(zip) !== 'zip')
      throw invalid('Choose a zip of inputs, with answers if you have them.').at('archive');
    const allowance = new Allowance({ fileBytes: inputBytes, totalBytes: packageBytes, files: packageFiles });
    const files = await unzip(zip, staging, allowance, (paths) => paths.filter((path) => !isClutter(path)));

    const tests: { content: TestCaseContent; note: string }[] = [];
    for (const [name, pair] of pairUp(files)) {
      const input = await keepCleaned(staging, pair.input as StagedFile, 'input');
      const answer =
        pair.answer &&
        (isExact
          ? { blob: await staging.keep(pair.answer), note: '' }
          : await keepCleaned(staging, pair.answer, 'answer'));
      const content = { name, kind: pair.kind, input: input.blob, suppliedAnswer: answer?.blob ?? null };
      tests.push({
        content: { ...content, recipe: null, settings: defaultTestSettings },
        note: `${input.note} ${answer?.note ?? ''}`.trim(),
      });
    }
    judge.db.transaction(() => {
      for (const { content, note } of tests) addTestCase(judge, problem, content, note);
    });
    return tests.length;
  });
}

const words = textLine(1000).transform((text) => text.split(/\s+/).filter(Boolean));

const generateFields = z.object({
  prefix: testName,
  count: wholeNumber(1, 500).default(1),
  arguments: words.default([]),
  personalArguments: blankOr(words),
});

/** Each test case gets a random seed of its own. Returns how many were added. */
export function generateTests({ judge, request, param }: Call): number {
  const problem = problemNamed(judge, param('problem'));
  if (!revisionById(judge, problem.revisionId).rules.generator)
    throw invalid('This problem has no generator. Add one first.');
  const { prefix, count, personalArguments = null, ...given } = parse(generateFields, request.body);
  judge.db.transaction(() => {
    for (let number = 1; number <= count; number++) {
      const recipe = {
        seed: String(randomBytes(4).readUInt32BE() >>> 1),
        arguments: given.arguments,
        personalArguments,
      };
      const name = count === 1 ? prefix : `${prefix}-${number}`;
      addTestCase(
        judge,
        problem,
        { name, kind: 'secret', input: null, suppliedAnswer: null, recipe, settings: defaultTestSettings },
        '',
      );
    }
  });
  return count;
}

import { createReadStream, statSync } from 'node:fs';
import { toldInFull, valueOfAssessment } from '../common/assessments.ts';
import { suggestionInWords } from '../common/checker-kinds.ts';
import type { OutputResult, OutputToJudge } from '../common/jobs.ts';
import { ProgramFault } from '../common/programs/program.ts';
import { isOpenEnded } from '../common/values.ts';
import { isValid, shownPoints } from '../common/verdict.ts';
import { someOf } from '../common/verify/some-of.ts';
import { readLimits } from '../server/base/settings.ts';
import { readLonePackage } from '../server/domain/packages/read-package.ts';
import { argumentsOf, criteriaFor, type ProblemContent } from '../server/domain/problems/model.ts';
import { judge } from '../worker/handlers/judge.ts';
import { generate } from '../worker/handlers/run-roles.ts';
import type { Workshop } from '../worker/handlers/workshop.ts';
import { UsageError } from './errors.ts';
import { temporaryWorkshop } from './temporary-workshop.ts';
import { harmless } from './terminal-text.ts';

async function toJudge(
  workshop: Workshop,
  { rules, testCases }: ProblemContent,
  name: string,
  path: string,
): Promise<OutputToJudge> {
  const testCase = testCases.find((one) => one.name.toLowerCase() === name.toLowerCase());
  if (!testCase)
    throw new UsageError(`There is no test case ${name}. Use one of ${someOf(testCases.map((one) => one.name))}.`);
  const { recipe, suppliedAnswer, settings } = testCase;
  const generator = recipe?.program ?? rules.generator;
  const input = testCase.input ?? (generator && recipe && (await generate(workshop, generator, argumentsOf(recipe))));
  if (!input) throw new UsageError(`The test case ${name} has neither an input nor a generator.`);
  return {
    testCaseId: 0,
    input: input.hash,
    answer: suppliedAnswer?.hash ?? null,
    output: (await workshop.blobs.put(createReadStream(path))).hash,
    criteria: criteriaFor(rules, settings),
    earlier: [],
    solver: rules.solver,
    visualiser: null,
    isPersonal: false,
  };
}

function report({ criteria }: OutputToJudge, result: OutputResult, json: boolean | undefined): string {
  const { verdict, difference, final, trial } = result;
  const { transcripts = [], suggested = null } = trial ?? {};
  const message = [toldInFull(result), suggested && suggestionInWords(suggested)].filter(Boolean).join('\n');
  const value = isValid(verdict) ? valueOfAssessment(result) : null;
  const score = shownPoints(result.score);
  if (json)
    return JSON.stringify({
      verdict,
      line: difference?.line ?? null,
      message,
      score,
      value,
      finalValue: final?.value ?? null,
      runs: transcripts,
    });
  const earned = isOpenEnded(criteria)
    ? `Its value is ${value}${final ? `, and its final value ${final.value}` : ''}.`
    : `It earns ${score} of ${shownPoints(criteria.maxScore ?? 0)} points.`;
  const runs = transcripts.flatMap(({ command, ending, printed }) => [
    `\n${command} ${ending}`,
    ...Object.entries(printed).map(([name, text]) => `${name}:\n${text.replace(/^/gm, '    ')}`),
  ]);
  return harmless([`${verdict}: ${value === null ? message : earned}`, ...runs].join('\n'));
}

/** Judges an output with a package's own checker, prints the result and returns the exit code. */
export async function checkTest(
  outputPath: string,
  problem: string,
  test: string,
  json: boolean | undefined,
): Promise<number> {
  const kind = statSync(problem, { throwIfNoEntry: false })?.isFile() ? 'zip' : 'folder';
  const workshop = await temporaryWorkshop();
  const { content } = await readLonePackage(problem, kind, workshop.blobs, readLimits(process.env));
  try {
    const output = await toJudge(workshop, content, test, outputPath);
    const outcome = await judge(workshop, { kind: 'judge', outputs: [output], inputs: {}, isTrial: true });
    const result = outcome.results[0] as OutputResult;
    console.log(report(output, result, json));
    return result.verdict === 'accepted' ? 0 : result.verdict === 'judge-error' ? 2 : 1;
  } catch (error) {
    throw error instanceof ProgramFault ? new UsageError(harmless(error.message)) : error;
  }
}

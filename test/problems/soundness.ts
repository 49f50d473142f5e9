import { expect, it } from 'vitest';
import { type ProblemPackage, readFixture } from './problem-package.ts';

const SEED = '5f0c9a7e31d84b62a0c7e5d3918b46f2';
const SEED_WITH_OTHER_LAST_DIGIT = '5f0c9a7e31d84b62a0c7e5d3918b46f3';

function answersIn(output: string) {
  return output.match(/(TRAPPED|FREE|invalid|valid)$/gm) ?? [];
}

function shareOfCommonestAnswer(output: string) {
  const answers = answersIn(output);
  const share = answers.filter((answer) => answer === answers[0]).length / answers.length;
  return Math.max(share, 1 - share);
}

/** Declares the tests that every shipped problem must pass. */
export function testSoundness(problem: ProblemPackage, { slipCount }: { slipCount: number }) {
  const { name } = problem;
  const { recipes } = problem.settings;

  function expectSoundTestCase(input: string, answer: string) {
    expect(problem.validate(input)).toEqual({ status: 42, stdout: '', stderr: '' });
    expect(shareOfCommonestAnswer(answer)).toBeLessThanOrEqual(0.7);
    for (const solver of problem.acceptedSolvers) expect(problem.solve(input, solver), solver).toBe(answer);
  }

  it('has two accepted solvers and a wrong one for each slip', () => {
    expect(problem.acceptedSolvers).toHaveLength(2);
    expect(problem.wrongSolvers).toHaveLength(slipCount);
  });

  it('reproduces answers that were computed independently', () => {
    expectSoundTestCase(readFixture(`${name}/mixed.in`), readFixture(`${name}/mixed.ans`));
  });

  it.each(['sample/sample', 'secret/small', 'secret/tricky'])('has a valid, balanced, rightly answered %s', (path) => {
    expectSoundTestCase(problem.read(`data/${path}.in`), problem.read(`data/${path}.ans`));
  });

  it.each(['small', 'tricky'])('keeps the %s input equal to its recipe', (testCase) => {
    const { seed, args } = recipes[testCase];
    expect(problem.generate(seed, args)).toBe(problem.read(`data/secret/${testCase}.in`));
  });

  // In .ci/run, `linejudge verify` runs the validator and every solver on it.
  it('generates a balanced large test case of about 1 MB', () => {
    const input = problem.generate(recipes.large.seed, recipes.large.args);
    expect(input.length / 1e6).toBeCloseTo(1, 1);
    expect(shareOfCommonestAnswer(problem.solve(input))).toBeLessThanOrEqual(0.7);
  });

  it.each(problem.wrongSolvers)('catches %s with the tricky test case', (solver) => {
    const answers = answersIn(problem.read('data/secret/tricky.ans'));
    const mistaken = answersIn(problem.solve(problem.read('data/secret/tricky.in'), solver));
    expect(mistaken).toHaveLength(answers.length);
    expect(mistaken).not.toEqual(answers);
  });

  it.each(Object.keys(recipes))('gives each seed a %s input of the same size with other answers', (testCase) => {
    const args = recipes[testCase].personal_args ?? recipes[testCase].args;
    const [first, second] = [SEED, SEED_WITH_OTHER_LAST_DIGIT].map((seed) => {
      const input = problem.generate(seed, args);
      return { lineCount: input.split('\n').length, output: problem.solve(input) };
    });
    expect(first.lineCount).toBe(second.lineCount);
    expect(first.output).not.toBe(second.output);
    expect([first, second].map(({ output }) => shareOfCommonestAnswer(output))).toEqual([0.5, 0.5]);
  });

  it('explains its arguments when the generator is given wrong ones', () => {
    expect(() => problem.generate(SEED, ['mixed', 'many'])).toThrow('exited with 2: Usage: generate SEED');
  });

  it('takes the stray blanks of a pasted input', () => {
    const lines = problem.read('data/sample/sample.in').split('\n');
    const pasted = `${lines.map((line) => ` \t${line.replaceAll(' ', '   ')}\t `).join('\n')}\n\n`;
    expectSoundTestCase(pasted, problem.read('data/sample/sample.ans'));
  });

  it('shows every figure in the statement, with a description', () => {
    const shown = [...problem.read('statement/problem.en.md').matchAll(/!\[[^\]]+\]\((.+?)\)/g)];
    const figures = problem.list('statement').filter((path) => path.endsWith('.svg'));
    expect(shown.map(([, file]) => `statement/${file}`).sort()).toEqual(figures.sort());
  });
}

// In .ci/run, `linejudge verify` tries each package's programs on its own seeds. These tests try pupils' seeds,
// and the files that `verify` does not run: the editorial's solution and the starters.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { valueOfAssessment } from '../../common/assessments.ts';
import { isOpenEnded } from '../../common/values.ts';
import { readPackageFolder } from '../../server/domain/packages/read-package.ts';
import { verifyTask } from '../../server/domain/packages/verify-task.ts';
import { assess } from '../../worker/handlers/assess.ts';
import { Runner } from '../../worker/programs/runner.ts';
import { blobs, limits, newFolder } from '../server/packages/packages.ts';
import { inProcess } from './run-in-process.ts';

const PROBLEMS = join(import.meta.dirname, '../../problems');
const PUPILS = 10;
/** Python is a child process, so it solves only the first pupils' inputs. */
const PUPILS_WITH_PYTHON = 2;
/** Where outputs have values, two good methods differ a little. This is the share by which the editorial may fall short. */
const VALUE_TOLERANCE = 0.15;

/** Sahara, Triominos and Vans have no editorial, and have tests of their own. */
const library = readdirSync(PROBLEMS)
  .filter((slug) => existsSync(join(PROBLEMS, slug, 'solution')))
  .map((slug) => ({ slug, settings: parse(readFileSync(join(PROBLEMS, slug, 'linejudge.yaml'), 'utf8')) }));

const python = (code, input) =>
  execFileSync('python3', ['-I', '-c', code], { input, encoding: 'utf8', timeout: 60_000 });

/** Runs JavaScript with only what the editor gives it. */
function javascript(code, input) {
  const lines = input.trimEnd().split('\n');
  let output = '';
  runInNewContext(code, {
    readline: () => lines.shift() ?? null,
    console: { log: (...values) => (output += `${values.join(' ')}\n`) },
  });
  return output;
}

const hasValues = (criteria) => isOpenEnded(criteria) || criteria.comparison.mode === 'table';

let workshop;
beforeAll(async () => {
  workshop = { blobs, runner: await Runner.create(blobs, newFolder()), limits: limits.run };
});

it('has at least six problems on each level', () => {
  for (const level of [1, 2, 3, 4]) {
    expect(library.filter(({ settings }) => settings.level === level).length, `level ${level}`).toBeGreaterThan(5);
  }
});

describe.each(library)('$slug', ({ slug }) => {
  const folder = join(PROBLEMS, slug);
  const read = (path) => readFileSync(join(folder, path), 'utf8');
  const store = async (text) => (await blobs.put([Buffer.from(text)])).hash;
  /** By test case: the shared input, and then each pupil's own. */
  const inputs = {};
  const pupilsInputs = (name) => inputs[name].slice(1);
  let task;

  async function outputOf(program, input, args) {
    const { status, stdout, stderr } = await program(input, args);
    expect(status, stderr).toBe(0);
    return stdout;
  }

  beforeAll(async () => {
    task = verifyTask(await readPackageFolder(folder, blobs, limits));
    const [generator, solver] = await Promise.all(
      [task.generator, task.solver].map(({ path }) => inProcess(join(folder, path))),
    );
    for (const { name, input: stored, generatorArguments, personalArguments, criteria } of task.testCases) {
      const texts = [
        stored ? readFileSync(blobs.pathOf(stored.hash), 'utf8') : await outputOf(generator, '', generatorArguments),
      ];
      for (let pupil = 1; personalArguments && pupil <= PUPILS; pupil++) {
        texts.push(await outputOf(generator, '', personalArguments.with(0, `${name} of pupil ${pupil}`)));
      }
      inputs[name] = [];
      for (const input of texts) inputs[name].push({ input, criteria, answer: await outputOf(solver, input) });
    }
  });

  /** The share by which an output falls short of the reference solver's: 0 if it is as good, and 1 if it is rejected. */
  async function shortfall({ input, answer, criteria }, output) {
    const against = { input: await store(input), answer: await store(answer) };
    const given = await assess(workshop, criteria, against, await store(output));
    expect(given.verdict).not.toBe('judge-error');
    if (given.verdict !== 'accepted' && given.verdict !== 'partial') return 1;
    const reference = await assess(workshop, criteria, against, against.answer);
    const ratio = valueOfAssessment(given) / valueOfAssessment(reference);
    if (!hasValues(criteria)) return given.verdict === 'accepted' ? 0 : 1 - ratio;
    return Math.max(0, 1 - (criteria.objective === 'min' ? 1 / ratio : ratio));
  }

  it.each(['small', 'large'])(
    'gives pupils valid %s inputs of their own, whose answers rarely coincide',
    async (name) => {
      const own = pupilsInputs(name);
      expect(new Set(own.map(({ input }) => input)).size).toBe(PUPILS);
      expect(new Set(own.map(({ answer }) => answer)).size).toBeGreaterThanOrEqual(PUPILS - 1);
      const validator = await inProcess(join(folder, 'input_validators/validate.ts'));
      for (const { input } of own) {
        expect(input.length).toBeLessThan(100_000);
        expect(await validator(input)).toEqual({ status: 42, stdout: '', stderr: '' });
      }
    },
  );

  it('has an editorial whose Python agrees with the reference solver', async () => {
    const [, solution, rest] = read('solution/solution.en.md').split(/^```python\n(.*?)^```$/ms);
    expect(rest).toBe('\n');
    for (const [name, cases] of Object.entries(inputs)) {
      for (const one of cases.slice(0, 1 + PUPILS_WITH_PYTHON)) {
        const short = await shortfall(one, python(solution, one.input));
        // On a tiny input, one unit is a large share of the value, so there a valid output is enough.
        if (hasValues(one.criteria)) expect(short, name).toBeLessThan(name === 'large' ? VALUE_TOLERANCE : 1);
        else expect(short, name).toBe(0);
      }
    }
  });

  it.each(readdirSync(join(folder, 'submissions/wrong_answer')))(
    "catches %s with every pupil's large input",
    async (file) => {
      const solver = await inProcess(join(folder, 'submissions/wrong_answer', file));
      for (const one of pupilsInputs('large')) {
        expect(await shortfall(one, await outputOf(solver, one.input))).toBeGreaterThan(0);
      }
    },
  );

  it('has starters that run, print the same, and leave the problem to be solved', async () => {
    const [large] = inputs.large;
    const output = python(read('starters/starter.py'), large.input);
    expect(javascript(read('starters/starter.js'), large.input)).toBe(output);
    expect(await shortfall(large, output)).toBeGreaterThan(0);
  });
});

import { importProblem } from './problems.ts';

export const sleeps = (seconds, exitCode) => `setTimeout(() => process.exit(${exitCode}), ${seconds * 1000})`;

const names = (count) => Array.from({ length: count }, (_, index) => `t${index}`);

/** A problem whose checker accepts anything, after a sleep. */
export function importSleeper(importer, slug, seconds, count) {
  return importProblem({ admin: importer }, slug, {
    'problem.yaml': `name: Problem ${slug}\nvalidation: custom`,
    'output_validators/check.js': sleeps(seconds, 42),
    ...Object.fromEntries(
      names(count).flatMap((name) => ['in', 'ans'].map((type) => [`data/secret/${name}.${type}`, `${name} ${type}\n`])),
    ),
  });
}

/** An upload's parts, with an output for each of a sleeper's test cases. */
export const outputsFor = (count, text = 'x') =>
  Object.fromEntries(names(count).map((name) => [name, [text, 'out.txt']]));

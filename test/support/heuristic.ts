import { importProblem } from './problems.ts';

/** An output is a number, which is its value. Others make the checker crash, hang, or wait for so many seconds. */
const CHECKER = `#!/bin/sh
read -r word seconds
case $word in
  crash) kill -KILL $$ ;;
  hang) sleep 100 ;;
  wait) sleep $seconds; word=1 ;;
  *[!0-9]*) echo 'That is no number.' > "$3teammessage.txt"; exit 43 ;;
esac
echo $word > "$3score.txt"
exit 42`;

const caseNames = (count) => Array.from({ length: count }, (_, index) => String(index).padStart(4, '0'));

/** A problem whose values are to be minimised, with test cases 0000, 0001 and so on. */
export const makeHeuristicProblem = (site, slug, count, more = {}) =>
  importProblem(site, slug, {
    'problem.yaml': `name: ${slug}`,
    'linejudge.yaml': 'objective: min\ncheckers: { output_validator: icpc }',
    'output_validator/run': CHECKER,
    ...Object.fromEntries(caseNames(count).map((name) => [`data/secret/${name}.in`, `${100 + Number(name)} cities\n`])),
    ...more,
  });

/** An output for each test case: `others` by name, and else `usual`. */
export const outputsFor = (count, usual, others = {}) => ({
  ...Object.fromEntries(caseNames(count).map((name) => [name, `${usual}\n`])),
  ...others,
});

import { makeProblem } from './problems.ts';

/** The first word of an output is its value. "bad" is invalid, and a second word names a picture to leave. */
const READS_VALUE = `const { readFileSync, writeFileSync } = require('fs');
const [value, more] = readFileSync(0, 'utf8').trim().split(' ');
if (!/^[-\\d]/.test(value)) process.exit(43);
writeFileSync(process.argv[4] + 'score.txt', value);
if (more) writeFileSync(process.argv[4] + more + '.svg', '<svg xmlns="http://www.w3.org/2000/svg"><script>1</script></svg>');
process.exit(42);`;

/** An optimisation problem with the secret test cases `a` and `b`, unless others are given. */
export const makeValuedProblem = (site, slug, objective, tests = { a: 'A', b: 'B' }, more = {}) =>
  makeProblem(site, slug, { checker: [READS_VALUE, 'check.js'], objective, ...more }, tests);

export const scoresOn = async (who, contest) =>
  (await who.scoreboard(contest)).map(({ rank, username, score }) => `${rank} ${username} ${score}`);

export const ownTests = async (who, where) =>
  (await who.api('GET', `/contests/${where.replace('/', '/problems/')}`)).body.tests.map(
    ({ value, best, points }) => `${value} of ${best}: ${points}`,
  );

import { statSync } from 'node:fs';
import { adventBoard } from './advent-board.ts';
import { contestApi } from './contest-api.ts';
import { defaultValidator } from './default-validator.ts';
import { firstToSolveAwards, officialStandings } from './standings.ts';
import type { Suite } from './suite.ts';

const SUITES: Suite[] = [defaultValidator, officialStandings, firstToSolveAwards, contestApi, adventBoard];

const folder = process.argv[2];
if (!folder || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
  console.error('Usage: npm run conformance -- DIR, where DIR is a folder of outside test data.');
  process.exit(2);
}

let found = 0;
for (const suite of SUITES) {
  const results = await suite.run(folder);
  const failures = results.filter(({ disagreement }) => disagreement !== null);
  const tally = results.length === 0 ? 'no data' : `${results.length - failures.length} of ${results.length} agree`;
  console.log(`${suite.name}: ${tally}`);
  for (const { name, disagreement } of failures) console.log(`  ${name}: ${disagreement}`);
  if (failures.length > 0) process.exitCode = 1;
  found += results.length;
}
if (found === 0) {
  console.error(`Nothing to check was found in ${folder}.`);
  process.exitCode = 1;
}

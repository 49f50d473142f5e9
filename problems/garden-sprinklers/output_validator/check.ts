import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readJudgedPlan } from '../lib/plan.ts';

const { flowers, watered, fault, feedback } = await readJudgedPlan();
writeFileSync(join(feedback, 'teammessage.txt'), fault ?? `Watered flowers: ${watered.size} of ${flowers.length}.`);
// The value is a share, so that under points a test case is worth at most 1, as in the library's other problems.
if (!fault) writeFileSync(join(feedback, 'score.txt'), `${watered.size / flowers.length}`);
process.exitCode = fault ? 43 : 42;

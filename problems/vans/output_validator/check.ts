import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { judgedPlan } from '../lib/judged-plan.ts';
import { lengthOf } from '../lib/plan.ts';

const { routes, fault, feedback } = await judgedPlan();
if (fault) writeFileSync(join(feedback, 'teammessage.txt'), fault);
else writeFileSync(join(feedback, 'score.txt'), `${routes.reduce((sum, route) => sum + lengthOf(route), 0)}`);
process.exitCode = fault ? 43 : 42;

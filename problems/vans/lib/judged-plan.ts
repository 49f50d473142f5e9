import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { type Deliveries, readDeliveries } from './deliveries.ts';
import { type Plan, readPlan } from './plan.ts';

/** What a checker or a visualiser is given: `program input answer feedback/ < output`. */
export async function judgedPlan(): Promise<Plan & Deliveries & { feedback: string }> {
  const [input = '', , feedback = ''] = process.argv.slice(2);
  const deliveries = readDeliveries(readFileSync(input, 'utf8'));
  return { ...deliveries, ...readPlan(await text(process.stdin), deliveries), feedback };
}

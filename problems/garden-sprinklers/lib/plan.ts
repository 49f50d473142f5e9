import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { Input } from '#lib/input.ts';
import { type Garden, isWithin, type Place, readGarden, SIDE } from './garden.ts';

/** `sprinklers` holds all that could be read before any `fault`. */
interface Plan {
  sprinklers: Place[];
  fault?: string;
}

function readPlan(output: string, count: number): Plan {
  const sprinklers: Place[] = [];
  for (const [index, line] of output.split('\n').entries()) {
    if (line.trim() === '') continue;
    const faulty = (fault: string): Plan => ({ sprinklers, fault: `Line ${index + 1}: ${fault}.` });
    if (sprinklers.length === count) return faulty(`this is one sprinkler too many; place exactly ${count}`);
    const [, x, y] = (/^(\d+)\s+(\d+)$/.exec(line.trim()) ?? []).map(Number);
    if (x === undefined || y === undefined || Math.max(x, y) > SIDE)
      return faulty(`write two whole numbers from 0 to ${SIDE}, with a space between them`);
    sprinklers.push({ x, y });
  }
  if (sprinklers.length === count) return { sprinklers };
  return {
    sprinklers,
    fault: `Place exactly ${count} sprinklers, one on each line. The output has ${sprinklers.length}.`,
  };
}

/** Reads what the checker and the visualiser are given: `program input answer feedback/ < output`. */
export async function readJudgedPlan(): Promise<Garden & Plan & { watered: Set<Place>; feedback: string }> {
  const [inputPath = '', , feedback = ''] = process.argv.slice(2);
  const garden = readGarden(new Input(readFileSync(inputPath, 'utf8')));
  const plan = readPlan(await text(process.stdin), garden.sprinklerCount);
  const isWatered = (flower: Place): boolean => plan.sprinklers.some((one) => isWithin(garden.reach, one, flower));
  return { ...garden, ...plan, watered: new Set(garden.flowers.filter(isWatered)), feedback };
}

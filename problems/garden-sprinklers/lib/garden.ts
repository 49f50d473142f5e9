import type { Input } from '#lib/input.ts';
import { times } from '#lib/output.ts';

export const SIDE = 1000;

export interface Place {
  x: number;
  y: number;
}

export interface Garden {
  flowers: Place[];
  sprinklerCount: number;
  reach: number;
}

export function readGarden(input: Input): Garden {
  const [flowerCount, sprinklerCount, reach] = [input.number(), input.number(), input.number()];
  return { sprinklerCount, reach, flowers: times(flowerCount, () => ({ x: input.number(), y: input.number() })) };
}

export const isWithin = (reach: number, a: Place, b: Place): boolean =>
  (a.x - b.x) ** 2 + (a.y - b.y) ** 2 <= reach ** 2;

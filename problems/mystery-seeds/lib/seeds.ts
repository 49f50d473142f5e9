import { readInput } from '#lib/input.ts';
import { times } from '#lib/output.ts';

interface Seed {
  length: number;
  weight: number;
}

export interface Note extends Seed {
  kind: string;
}

export async function readSeeds(): Promise<{ notes: Note[]; floor: Seed[] }> {
  const input = await readInput();
  const [noteCount, seedCount] = [input.number(), input.number()];
  const readSeed = (): Seed => ({ length: input.number(), weight: input.number() });
  return { notes: times(noteCount, () => ({ ...readSeed(), kind: input.word() })), floor: times(seedCount, readSeed) };
}

const rangeOf = (values: number[]): number => Math.max(...values) - Math.min(...values) || 1;

/** The nearest notes vote, after both measurements are scaled to their ranges. A tie goes to the nearest voter. */
export function predictorFrom(notes: readonly Note[]): (seed: Seed) => string {
  const lengthRange = rangeOf(notes.map(({ length }) => length));
  const weightRange = rangeOf(notes.map(({ weight }) => weight));
  const voterCount = Math.round(0.7 * Math.sqrt(notes.length));
  return (seed) => {
    const squaredDistance = ({ length, weight }: Seed): number =>
      ((length - seed.length) / lengthRange) ** 2 + ((weight - seed.weight) / weightRange) ** 2;
    const nearest = notes.toSorted((a, b) => squaredDistance(a) - squaredDistance(b)).slice(0, voterCount);
    const votes = nearest.map(({ kind }) => kind);
    const votesFor = (kind: string): number => votes.filter((vote) => vote === kind).length;
    return votes.reduce((winner, kind) => (votesFor(kind) > votesFor(winner) ? kind : winner));
  };
}

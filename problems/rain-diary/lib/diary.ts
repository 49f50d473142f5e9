import { readInput } from '#lib/input.ts';
import { times } from '#lib/output.ts';

interface Diary {
  questions: { first: number; last: number }[];
  /** The rain from day 1 to this day, both included. */
  rainUpTo: (day: number) => number;
}

export async function readDiary(): Promise<Diary> {
  const input = await readInput();
  const [days, count] = [input.number(), input.number()];
  const totals = [0];
  for (const fallen of input.numbers(days)) totals.push((totals.at(-1) ?? 0) + fallen);
  const questions = times(count, () => ({ first: input.number(), last: input.number() }));
  return { questions, rainUpTo: (day) => totals[day] ?? 0 };
}

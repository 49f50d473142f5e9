// Fits a chart's axis to where the leaders' race is. Here a higher level is always better.

/** A leader who is further behind the first than this share is not in the race, unless they are the second. */
const IN_THE_RACE = 0.25;

/** The axis's labels have room for three digits before a letter, as in 1.59M, and else for four. */
function stepFor(size: number): number {
  return size === 0 ? 1 : 10 ** (Math.floor(Math.log10(size)) - (size < 1e5 ? 3 : 2));
}

/** The bottom and the top, rounded outwards so that their labels are exact and differ. `lines` has the first leader's first. */
export function raceRange(lines: number[][]): [bottom: number, top: number] {
  const levels = lines.flat();
  const least = Math.min(...levels);
  const most = Math.max(...levels);
  const finals = lines.flatMap((line) => line.slice(-1));
  const [first = 0] = finals;
  const last = Math.min(
    ...finals.filter((level, place) => place < 2 || first - level <= IN_THE_RACE * Math.abs(first)),
  );
  // The last in the race ends halfway up, which leaves room to show how they got there.
  const lowest = last < most ? Math.max(least, last - (most - last)) : least;
  const step = stepFor(Math.max(Math.abs(lowest), Math.abs(most)));
  const top = Math.ceil(most / step - 1e-6);
  return [step * Math.min(top - 1, Math.floor(lowest / step + 1e-6)), step * top];
}

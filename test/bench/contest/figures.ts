export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)];
}

export const whole = (value: number) => Math.round(value).toLocaleString('en');
export const ms = (value: number) => `${value < 20 ? value.toFixed(1) : whole(value)} ms`;
export const megabytes = (bytes: number) => `${whole(bytes / 1e6)} MB`;

export function spread(times: number[]): string {
  const [median, p99, worst] = [0.5, 0.99, 1].map((share) => ms(percentile(times, share)));
  return `median ${median}, p99 ${p99}, worst ${worst} of ${whole(times.length)}`;
}

const ROUNDS = 3;

/** The machine's own speed drifts, so the two take turns, and the round with the middle ratio is the one that counts. */
export async function besideBare(own: () => Promise<{ rate: number }>, bare: () => Promise<{ rate: number }>) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push({ own: await own(), bare: await bare() });
  const ratioOf = (round) => round.own.rate / round.bare.rate;
  const [least, middle, most] = rounds.sort((a, b) => ratioOf(a) - ratioOf(b));
  const [low, ratio, high] = [least, middle, most].map((round) => ratioOf(round).toFixed(2));
  const text = `${whole(middle.own.rate)} a second, ${ratio} × bare Express (${whole(middle.bare.rate)}); ${low} to ${high} ×`;
  return { text, ...middle };
}

export function report(what: string, figures: string): void {
  console.log(`  ${what.padEnd(36)}${figures}`);
}

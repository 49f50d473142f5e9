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

export function beside(rate: number, bareRate: number): string {
  return `${whole(rate)} a second, ${(rate / bareRate).toFixed(2)} × bare Express (${whole(bareRate)})`;
}

export function report(what: string, figures: string): void {
  console.log(`  ${what.padEnd(36)}${figures}`);
}

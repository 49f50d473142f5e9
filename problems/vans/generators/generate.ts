// Usage: generate SEED scattered|clustered CUSTOMERS CAPACITY
import { createHash } from 'node:crypto';
import { SIDE } from '../lib/deliveries.ts';

const MOST_PARCELS = 15;
const TOWNS = 8;
const TOWN_SIDE = 160;

const [seed = '', style = '', ...sizes] = process.argv.slice(2);
const [count = 0, capacity = 0] = sizes.map(Number);

let draws = 0;
const upTo = (highest: number): number =>
  createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32LE() % (highest + 1);

if (
  ['scattered', 'clustered'].includes(style) &&
  [count, capacity].every((size) => Number.isInteger(size) && size > 0)
) {
  const side = style === 'clustered' ? TOWN_SIDE : SIDE;
  const corners = Array.from({ length: TOWNS }, () => [upTo(SIDE - side), upTo(SIDE - side)]);
  const customers = Array.from({ length: count }, (_, index) => {
    const place = (corners[index % TOWNS] ?? []).map((corner) => corner + upTo(side));
    return `${place.join(' ')} ${1 + upTo(Math.min(MOST_PARCELS, capacity) - 1)}\n`;
  });
  process.stdout.write(`${count} ${capacity}\n${SIDE / 2} ${SIDE / 2}\n${customers.join('')}`);
} else {
  process.stderr.write('Usage: generate SEED scattered|clustered CUSTOMERS CAPACITY\n');
  process.exitCode = 2;
}

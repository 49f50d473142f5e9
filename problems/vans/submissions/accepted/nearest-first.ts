// Each van drives to the nearest customer whose parcels still fit. Then its route is rid of crossings (2-opt).
import { text } from 'node:stream/consumers';
import { distance, type Place, readDeliveries } from '../../lib/deliveries.ts';

const { capacity, depot, customers } = readDeliveries(await text(process.stdin));
const numbers = new Map(customers.map((customer, index) => [customer, index + 1]));
const waiting = new Set(customers);

function fillVan(): Place[] {
  const route = [depot];
  for (let [here, room] = [depot, capacity]; ; ) {
    const fitting = [...waiting].filter(({ parcels }) => parcels <= room);
    if (fitting.length === 0) return [...route, depot];
    const next = fitting.reduce((nearest, one) => (distance(here, one) < distance(here, nearest) ? one : nearest));
    waiting.delete(next);
    route.push(next);
    [here, room] = [next, room - next.parcels];
  }
}

/** Turns round each stretch for which that saves distance, and returns whether there was one. */
function shorten(route: Place[]): boolean {
  const between = (from: number, to: number): number => distance(route[from] as Place, route[to] as Place);
  let isShorter = false;
  for (let first = 1; first < route.length - 2; first++) {
    for (let last = first + 1; last < route.length - 1; last++) {
      if (between(first - 1, last) + between(first, last + 1) >= between(first - 1, first) + between(last, last + 1))
        continue;
      route.splice(first, last - first + 1, ...route.slice(first, last + 1).reverse());
      isShorter = true;
    }
  }
  return isShorter;
}

while (waiting.size > 0) {
  const route = fillVan();
  while (shorten(route));
  console.log(route.flatMap((place) => numbers.get(place) ?? []).join(' '));
}

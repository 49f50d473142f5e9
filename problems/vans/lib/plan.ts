import { type Deliveries, distance, type Place } from './deliveries.ts';

/** `routes` holds all that could be read before any `fault`. Each starts and ends at the depot. */
export interface Plan {
  routes: Place[][];
  fault?: string;
}

export function readPlan(output: string, { capacity, depot, customers }: Deliveries): Plan {
  const routes: Place[][] = [];
  const waiting = new Set(customers);
  for (const [index, line] of output.split('\n').entries()) {
    const faulty = (fault: string): Plan => ({ routes, fault: `Line ${index + 1}: ${fault}.` });
    const stops: Place[] = [];
    for (const [word] of line.matchAll(/\S+/g)) {
      const customer = /^\d+$/.test(word) ? customers[Number(word) - 1] : undefined;
      if (!customer) return faulty(`"${word.slice(0, 20)}" is no customer; use the numbers 1 to ${customers.length}`);
      if (!waiting.delete(customer)) return faulty(`customer ${Number(word)} is visited a second time`);
      stops.push(customer);
    }
    if (stops.length > 0) routes.push([depot, ...stops, depot]);
    const load = stops.reduce((sum, { parcels }) => sum + parcels, 0);
    if (load > capacity) return faulty(`this van carries ${load} parcels, and has room for ${capacity}`);
  }
  const [missed] = waiting;
  return missed ? { routes, fault: `No van visits customer ${customers.indexOf(missed) + 1}.` } : { routes };
}

export const lengthOf = (route: Place[]): number =>
  route.reduce((sum, place, index) => sum + distance(route[index - 1] ?? place, place), 0);

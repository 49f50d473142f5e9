export const SIDE = 1000;

export interface Place {
  x: number;
  y: number;
  parcels: number;
}

export interface Deliveries {
  capacity: number;
  depot: Place;
  /** Customer 1 comes first. */
  customers: Place[];
}

/** The input must be valid. */
export function readDeliveries(input: string): Deliveries {
  const [[, capacity = 0] = [], ...rows] = input
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const [depot, ...customers] = rows.map(([x = 0, y = 0, parcels = 0]) => ({ x, y, parcels }));
  return { capacity, depot: depot as Place, customers };
}

export const distance = (from: Place, to: Place): number => Math.round(Math.hypot(from.x - to.x, from.y - to.y));

// What a reader neither honours nor knows to be harmless may change a score, so it is never passed over in silence.
import { z } from 'zod';
import { someOf } from '../../../common/verify/some-of.ts';

const MAX_NAMED = 20;
const MAX_QUOTED_CHARACTERS = 100;

/** For a settings schema: keys that cannot change a score here. Any key that a schema does not list is asked about. */
export const harmless = <Key extends string>(...keys: Key[]): Record<Key, z.ZodOptional<z.ZodUnknown>> =>
  Object.fromEntries(keys.map((key) => [key, z.unknown().optional()])) as Record<Key, z.ZodOptional<z.ZodUnknown>>;

const isNested = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** The keys of `given` that its schema dropped in making `read`, each as a path such as `judging/testset/x`. */
export function* droppedKeys(given: unknown, read: unknown, above = ''): Generator<string> {
  if (!isNested(given) || !isNested(read)) return;
  for (const [key, value] of Object.entries(given)) {
    if (Array.isArray(given)) yield* droppedKeys(value, read[key], above);
    else if (Object.hasOwn(read, key)) yield* droppedKeys(value, read[key], `${above}${key}/`);
    else yield above + key;
  }
}

/** The keys, values and lines of a package that were not understood. One that many files repeat is told once. */
export class NotUnderstood {
  private readonly placesOf = new Map<string, Set<string>>();

  /** `place` is a file, or a line of one. */
  add(place: string, text: string): void {
    const quoted = text.slice(0, MAX_QUOTED_CHARACTERS).toWellFormed();
    this.placesOf.set(quoted, (this.placesOf.get(quoted) ?? new Set()).add(place));
  }

  sentences(): string[] {
    const named = [...this.placesOf]
      .slice(0, MAX_NAMED)
      .map(
        ([text, places]) =>
          `${someOf([...places])}: "${text}" is not understood there, and has no effect here. If it bears on scores, correct it.`,
      );
    const rest = this.placesOf.size - named.length;
    return rest > 0 ? [...named, `The package has ${rest} more like these.`] : named;
  }
}

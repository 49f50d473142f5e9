import fc from 'fast-check';
import { repeated } from '../support/awkward-files.ts';

const MARKS = [...' \n\t\0"\'\\/{}[]()<>&*#$%_-.,:;=|1a\u0301', '__proto__', 'constructor', '-1', '1e999', '..'];

/** Seeded changes to a sample. Each puts a piece, which is a mark or a part of the sample, in place of a stretch. */
export function changesTo(sample: string, count: number, seed: number) {
  const place = fc.noBias(fc.nat(sample.length));
  const inserted = fc.record({ at: place, removed: fc.constantFrom(0, 0, 1, 5), piece: fc.constantFrom(...MARKS) });
  // A whole line, element or list item that is repeated in its own place often leaves the sample sound.
  const units = [...sample.matchAll(/.*\n/g), ...sample.matchAll(/<[^<>]*>|\w+, /g)].map((found) => ({
    at: found.index,
    removed: 0,
    piece: found[0],
  }));
  const doubled = fc
    .tuple(place, fc.integer({ min: 1, max: 20 }))
    .map(([at, length]) => ({ at, removed: 0, piece: sample.slice(at, at + length) || ' ' }));
  const kinds = [inserted, inserted, doubled, ...(units.length > 0 ? [fc.constantFrom(...units)] : [])];
  return fc.sample(fc.noBias(fc.oneof(...kinds)), { seed, numRuns: count });
}

/** The piece is repeated to about `length` characters. Its numbers count up, so that names in it stay distinct. */
export function changed(sample: string, { at, removed, piece }, length = 1) {
  const copies = Math.ceil(length / piece.length);
  const filling = repeated(copies, (copy) => (copy > 0 && piece.length > 3 ? piece.replace(/\d+/g, `${copy}`) : piece));
  return sample.slice(0, at) + filling + sample.slice(at + removed);
}

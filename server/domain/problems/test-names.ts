import { z } from 'zod';

/** A test case's name is also its upload field, and these fields mean something else. */
const RESERVED = ['files', 'source', 'paste', 'paste-for'];
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

export const testName = z
  .string()
  .trim()
  .regex(/^\w([\w.-]{0,98}\w)?$/, 'Use 1 to 100 letters (a to z), digits or underscores, with dots or hyphens between.')
  .refine((name) => !RESERVED.includes(name.toLowerCase()), 'The upload form uses this name. Choose another.')
  .refine((name) => !WINDOWS_DEVICE.test(name), 'Windows cannot save a file by this name. Choose another.');

const natural = new Intl.Collator('en', { numeric: true });

/** People begin with what can be checked by hand, and the alphabet would put "large" before "small". */
const sizeRank = (name: string): number =>
  Number(/^large(?![a-z])/i.test(name)) - Number(/^small(?![a-z])/i.test(name));

/** Samples first. Then those called small come first and those called large last, and else by name, with 2 before 10. */
export function inListOrder(a: { kind: string; name: string }, b: { kind: string; name: string }): number {
  return (
    Number(b.kind === 'sample') - Number(a.kind === 'sample') ||
    sizeRank(a.name) - sizeRank(b.name) ||
    natural.compare(a.name, b.name)
  );
}

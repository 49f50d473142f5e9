import type { Checker } from '../../../common/jobs.ts';

/** Enough of a program to see its includes, and all of testlib.h's settings. */
export const SOURCE_START_BYTES = 128 * 1024;

/** Polygon's converters ship a testlib.h that they have changed to speak the ICPC protocol. */
const SPEAKS_ICPC = /#\s*define\s+OK_EXIT_CODE\s+42\b/;

/** The IOI's fork builds the same checkers as testlib does, and then takes their arguments in another order. */
const isIoiFork = (header: string): boolean => header.includes('registerChecker(') && /\b_sv\b/.test(header);

/**
 * The protocol of a checker that is built with this testlib.h, or with none.
 * "testlib" is what anybody would say of a fork too, so there the header has the last word.
 */
export function protocolFor(header: string | null, stated: Checker['protocol'] | undefined): Checker['protocol'] {
  if (header === null) return stated ?? 'icpc';
  if (stated && !stated.startsWith('testlib')) return stated;
  if (isIoiFork(header)) return 'cms';
  return SPEAKS_ICPC.test(header) ? 'icpc' : (stated ?? 'testlib');
}

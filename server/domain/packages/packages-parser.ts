import { type PackedRefusal, packRefusal } from '../../base/parsing/packed-refusal.ts';
import { BULK_LIMITS, type Parser } from '../../base/parsing/parser.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Limits } from '../../base/settings.ts';
import type { Given, ReadPackage } from './read-package.ts';

type Outcome = ReadPackage | { refusal: PackedRefusal };

/** Reads the packages of one upload, and keeps their files. */
export const packagesParser: Parser<{ given: Given; limits: Limits }, [folder: string, Outcome][]> = {
  name: 'packages',
  activity: 'reading a package',
  ...BULK_LIMITS,
  pastLimit: (limit) =>
    `Reading the package passes the limit of ${limit}. Shorten its settings, or import fewer test cases at a time.`,
  async run({ given, limits }, { blobs }) {
    const { readPackages } = await import('./read-package.ts');
    const packages = await readPackages(given, blobs, limits);
    return packages.map(([folder, read]) => [folder, read instanceof Refusal ? { refusal: packRefusal(read) } : read]);
  },
};

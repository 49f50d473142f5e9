import { existsSync } from 'node:fs';
import { someOf } from '../../common/verify/some-of.ts';
import { UsageError } from '../errors.ts';
import type { OfferedTest } from './chosen-problem.ts';

/** `*` stands for any characters, `?` for one, and `[0-4]` for one of those. */
function matchesOf(tests: OfferedTest[], pattern: string): OfferedTest[] {
  const source = pattern.replace(/\[\w[\w-]*\]|[^\w-]/g, (part) =>
    part.length > 1 ? part : ({ '*': '.*', '?': '.' }[part] ?? `\\${part}`),
  );
  try {
    const whole = new RegExp(`^${source}$`, 'i');
    return tests.filter(({ name }) => whole.test(name));
  } catch {
    // A range such as [9-0] matches nothing.
    return [];
  }
}

/** Commas separate several patterns, and each must match a test case. */
export function testsMatching(tests: OfferedTest[], only: string | undefined): OfferedTest[] {
  if (only === undefined) return tests;
  const patterns = only.split(',').map((pattern) => pattern.trim());
  const idle = patterns.filter((pattern) => matchesOf(tests, pattern).length === 0);
  if (idle.length > 0) {
    // A shell puts the names of files in place of a pattern without quotes.
    const advice = existsSync(only) ? ' Put a pattern in quotes, so that the shell leaves it alone.' : '';
    throw new UsageError(
      `--only: no test case matches ${someOf(idle.map((pattern) => `"${pattern}"`))}.${advice} The test cases are ${someOf(tests.map(({ name }) => name))}.`,
    );
  }
  const wanted = new Set(patterns.flatMap((pattern) => matchesOf(tests, pattern)));
  return tests.filter((test) => wanted.has(test));
}

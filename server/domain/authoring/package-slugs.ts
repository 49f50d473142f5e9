import type { App } from '../../base/app.ts';
import { asciiWords, isSpelledInFull } from '../../base/ascii-words.ts';
import { slugFromName } from '../../base/slugs.ts';
import { findProblem } from '../problems/problems.ts';

/**
 * Makes a different short name for each package of one import. One that spells the package's whole name is returned even
 * if a problem has it already, so that the import notices a package that is sent twice.
 */
export function packageSlugMaker(app: App): (name: string) => string {
  const made = new Set<string>();
  return (name) => {
    const whole = isSpelledInFull(name) ? asciiWords(name).join('-') : null;
    const slug = slugFromName(name, 'problem', (one) => made.has(one) || (one !== whole && findProblem(app, one)));
    made.add(slug);
    return slug;
  };
}

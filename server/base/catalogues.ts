import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../common/package-root.ts';
import { ENGLISH, Language } from '../../common/words/language.ts';

const FOLDER = join(packageRoot, 'languages');

const fromFile = (name: string): Language =>
  new Language(name.replace('.json', ''), () => JSON.parse(readFileSync(join(FOLDER, name), 'utf8')));

/** The languages by code. Each catalogue is read on first use. */
export const LANGUAGES = new Map(
  [
    ENGLISH,
    ...readdirSync(FOLDER)
      .filter((name) => /^[a-z].*\.json$/.test(name))
      .map(fromFile),
  ].map((one) => [one.code, one]),
);

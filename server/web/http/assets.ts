import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getOrInsert, perObject } from '../../../common/maps.ts';
import { packageRoot } from '../../../common/package-root.ts';
import { ENGLISH, type Language } from '../../../common/words/language.ts';

export const ASSET_FOLDER = join(packageRoot, 'dist/static');

let address: string | undefined;

/** The address changes with the styles and scripts, so that browsers can cache them for good. */
export function assetAddress(): string {
  address ??= `/static/${readdirSync(ASSET_FOLDER)
    .reduce((hash, name) => hash.update(readFileSync(join(ASSET_FOLDER, name))), createHash('sha256'))
    .digest('hex')
    .slice(0, 10)}`;
  return address;
}

/** The messages of each browser script, as the build lists them. */
let saidBy: Record<string, string[]> | undefined;

const cataloguesOf = perObject((_language: Language) => new Map<string, string>());

/** The translations that these scripts need, as JSON. */
export function scriptsCatalogue(language: Language, scripts: string[]): string {
  if (language === ENGLISH || scripts.length === 0) return '';
  return getOrInsert(cataloguesOf(language), `${scripts}`, () => {
    saidBy ??= JSON.parse(readFileSync(join(ASSET_FOLDER, 'messages.json'), 'utf8'));
    const messages = scripts.flatMap((script) => saidBy?.[script] ?? []);
    return JSON.stringify(Object.fromEntries(messages.map((one) => [one, language.wording(one)])));
  });
}

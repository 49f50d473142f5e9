import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { perObject } from '../../../common/maps.ts';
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

/** The translations that the browser's scripts need, as JSON. The build lists their messages. */
export const scriptsCatalogue = perObject((language: Language): string => {
  if (language === ENGLISH) return '';
  const messages: string[] = JSON.parse(readFileSync(join(ASSET_FOLDER, 'messages.json'), 'utf8'));
  return JSON.stringify(Object.fromEntries(messages.map((one) => [one, language.wording(one)])));
});

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../../common/package-root.ts';

export const ASSET_FOLDER = join(packageRoot, 'dist/static');

let address: string | undefined;

/** It changes with the styles and scripts, so that what is below it can be cached for good. */
export function assetAddress(): string {
  address ??= `/static/${readdirSync(ASSET_FOLDER)
    .reduce((hash, name) => hash.update(readFileSync(join(ASSET_FOLDER, name))), createHash('sha256'))
    .digest('hex')
    .slice(0, 10)}`;
  return address;
}

import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const buildStamp = join(root, 'dist/.built');
export const installStamp = join(root, 'node_modules/.installed');

/** @param {string[]} paths */
function hashOf(paths) {
  const hash = createHash('sha256');
  for (const path of paths) hash.update(path).update(readFileSync(join(root, path)));
  return hash.digest('hex');
}

export function sourceFingerprint() {
  const sources = ['cli', 'common', 'server', 'worker', 'views'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.(ts|css|svg|py)$/.test(name))
      .map((name) => join(folder, name)),
  );
  return hashOf([...sources.sort(), 'scripts/build.js']);
}

/** Native modules are built for one Node ABI, so another Node needs a new install too. */
export function dependencyFingerprint() {
  return `${hashOf(['package-lock.json'])} ${process.versions.modules}`;
}

/** @param {string} stamp @param {string} fingerprint */
export function isCurrent(stamp, fingerprint) {
  return existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint;
}

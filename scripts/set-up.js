// Installs and builds when needed. It runs before anything is installed, so it imports Node's own modules only.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildStamp, dependencyFingerprint, installStamp, isCurrent, root, sourceFingerprint } from './fingerprint.js';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Linejudge needs Node 20.19 or later, and this is ${process.version}. Get it from https://nodejs.org.`);
  process.exit(1);
}

/** Whether somebody has already run `npm ci` or `npm install` to the same effect. */
function isInstalledByHand() {
  try {
    /** @type {(path: string) => Record<string, { version: string, optional?: boolean }>} */
    const packagesIn = (path) => JSON.parse(readFileSync(join(root, path), 'utf8')).packages;
    const present = packagesIn('node_modules/.package-lock.json');
    const isPresent = Object.entries(packagesIn('package-lock.json')).every(
      ([path, { version, optional }]) => !path || optional || present[path]?.version === version,
    );
    return isPresent && spawnSync(process.execPath, ['-e', 'require("better-sqlite3")()'], { cwd: root }).status === 0;
  } catch {
    return false;
  }
}

function install() {
  console.log('Installing dependencies. This happens once, and takes a few minutes where SQLite must be compiled.');
  // The shell is for Windows, where npm is a batch file.
  const npm = spawnSync('npm ci --include=dev --no-audit --no-fund', { cwd: root, stdio: 'inherit', shell: true });
  if (npm.status === 0) return;
  console.error(
    'The install failed; npm says why above. It needs the network and, where no prebuilt SQLite can be ' +
      'downloaded, python3, make and a C++ compiler.',
  );
  process.exit(1);
}

if (!isCurrent(installStamp, dependencyFingerprint())) {
  if (!isInstalledByHand()) install();
  writeFileSync(installStamp, dependencyFingerprint());
}

if (!isCurrent(buildStamp, sourceFingerprint())) await import('./build.js');

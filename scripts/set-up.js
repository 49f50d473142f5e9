// Installs and builds when needed. It runs before anything is installed, so it imports Node's own modules only.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildStamp, dependencyFingerprint, installStamp, isCurrent, root, sourceFingerprint } from './fingerprint.js';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 14) || major > 22)) {
  console.error(
    `Linejudge needs Node 22.14 or later, or 20.19, and this is ${process.version}. Get it from https://nodejs.org.`,
  );
  process.exit(1);
}

function hasSqlite() {
  const opens = (/** @type {string} */ name) =>
    spawnSync(process.execPath, ['-e', `require('${name}')()`], { cwd: root }).status === 0;
  return (major > 20 && opens('better-sqlite3')) || opens('better-sqlite3-12');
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
    return isPresent && hasSqlite();
  } catch {
    return false;
  }
}

/** The shell is for Windows, where npm is a batch file. @param {string} command */
const succeeds = (command) => spawnSync(command, { cwd: root, stdio: 'inherit', shell: true }).status === 0;

function install() {
  console.log('Installing dependencies. This happens once.');
  // The only install script that matters builds the older SQLite driver, which most machines do not need.
  if (!succeeds('npm ci --include=dev --include=optional --ignore-scripts --no-audit --no-fund')) {
    console.error('The install failed; npm says why above. It needs the network.');
    process.exit(1);
  }
  if (hasSqlite()) return;
  console.log('Building SQLite for this machine, which takes a few minutes.');
  if (succeeds('npm rebuild better-sqlite3-12 --foreground-scripts --silent') && hasSqlite()) return;
  console.error(
    'SQLite could not be built. Install python3, make and a C++ compiler. On most systems, Node 22.14 or later ' +
      'needs none of them.',
  );
  process.exit(1);
}

if (!isCurrent(installStamp, dependencyFingerprint())) {
  if (!isInstalledByHand()) install();
  writeFileSync(installStamp, dependencyFingerprint());
}

if (!isCurrent(buildStamp, sourceFingerprint())) await import('./build.js');

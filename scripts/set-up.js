// Installs and builds when needed. It runs before anything is installed, so it imports Node's own modules only.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { buildStamp, dependencyFingerprint, installStamp, isCurrent, root, sourceFingerprint } from './fingerprint.js';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Linejudge needs Node 20.19 or later, and this is ${process.version}. Get it from https://nodejs.org.`);
  process.exit(1);
}

if (!isCurrent(installStamp, dependencyFingerprint())) {
  console.log('Installing dependencies. This happens once, and takes a few minutes where SQLite must be compiled.');
  // The shell is for Windows, where npm is a batch file.
  const install = spawnSync('npm ci --include=dev --no-audit --no-fund', { cwd: root, stdio: 'inherit', shell: true });
  if (install.status !== 0) {
    console.error(
      'The install failed; npm says why above. It needs the network and, where no prebuilt SQLite can be ' +
        'downloaded, python3, make and a C++ compiler.',
    );
    process.exit(1);
  }
  writeFileSync(installStamp, dependencyFingerprint());
}

if (!isCurrent(buildStamp, sourceFingerprint())) await import('./build.js');

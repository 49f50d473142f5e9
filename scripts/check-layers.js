import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './fingerprint.js';
import { layerFaults } from './layers.js';

for (const folder of ['cli', 'server', 'worker', 'common']) {
  for (const path of readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })) {
    const file = `${folder}/${path.replaceAll('\\', '/')}`;
    for (const fault of file.endsWith('.ts') ? layerFaults(file, readFileSync(join(root, file), 'utf8')) : []) {
      console.error(`${file}: ${fault}`);
      process.exitCode = 1;
    }
  }
}

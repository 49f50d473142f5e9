// For `node --import`. Kills the process at its Nth change to the disk, N being KILL_AT_STEP.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

let stepsLeft = Number(process.env.KILL_AT_STEP);

for (const [module, names] of [
  [fs, ['renameSync', 'writeFileSync', 'fdatasync', 'fsync']],
  [fs.promises, ['rename', 'rm', 'writeFile']],
]) {
  for (const name of names) {
    const real = module[name];
    module[name] = (...args) => {
      if (--stepsLeft === 0) process.kill(process.pid, 'SIGKILL');
      return real(...args);
    };
  }
}
syncBuiltinESMExports();

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Rig } from '../faults/rig.ts';
import { startCommand, until } from '../support/command.ts';
import { makeProblem } from '../support/problems.ts';
import { report } from './contest/figures.ts';
import { timed } from './contest/http.ts';

const CONTESTANTS = 24;
/** It waits rather than works, so that two workers on one machine stand for two machines. */
const SLOW_CHECKER = '#include <unistd.h>\nint main(void) { sleep(1); return 42; }';

export async function benchmarkWorkers() {
  const scratch = mkdtempSync(join(tmpdir(), 'linejudge-bench-'));
  const rig = await Rig.start(join(scratch, 'data'));
  let second;
  try {
    const { admin } = rig;
    await makeProblem(rig, 'slow', { checker: [SLOW_CHECKER, 'check.c'] }, { a: '1' });
    await admin.api('POST', '/contests', {
      slug: 'cup',
      name: 'Cup',
      rule: 'icpc',
      start: new Date(),
      end: null,
      problems: ['slow'],
    });
    const people = await Promise.all(
      Array.from({ length: CONTESTANTS }, (_, index) => admin.newContestant(`c${index}`)),
    );
    const measure = async (what: string) => {
      const took = await timed(() => Promise.all(people.map((who) => who.submit('cup/slow', { a: what }))));
      report(what, `${((1000 * CONTESTANTS) / took).toFixed(1)} outputs a second`);
    };
    console.log('\nA checker that takes a second');
    await people[0].submit('cup/slow', { a: 'to build it' });
    await measure('One worker');
    const { token } = (await admin.api('POST', '/worker-token')).body;
    const env = { REDIS_URL: rig.redis.url, LINEJUDGE_SERVER: rig.server.url, LINEJUDGE_WORKER_TOKEN: token };
    second = startCommand(['worker'], { env: { ...env, LINEJUDGE_CACHE: join(scratch, 'cache') } });
    await until('the second worker', () => second.output().includes('Working for'));
    await measure('Two workers');
  } finally {
    second?.child.kill('SIGKILL');
    await rig.stop();
    rmSync(scratch, { recursive: true });
  }
}

import { parseArgs } from 'node:util';
import { benchmarkComparison } from './comparison.ts';

const USAGE = `Usage: npm run bench -- [--megabytes 100] [--runs 5] [--peer NAME=COMMAND]...

A peer is a shell command in which {answer}, {output} and {tolerance} are filled in. One that names
{tolerance} runs on the reals, and any other on the text cases. Exit code 0 or 42 means accepted.`;

function readOptions() {
  const { values } = parseArgs({
    options: {
      megabytes: { type: 'string', default: '100' },
      runs: { type: 'string', default: '5' },
      peer: { type: 'string', multiple: true, default: [] },
    },
  });
  const [megabytes, runs] = [Number(values.megabytes), Number(values.runs)];
  if (!(megabytes > 0 && runs >= 1)) throw new Error('--megabytes and --runs need positive numbers.');
  const peers = values.peer.map((peer) => {
    const [, name, command] = peer.match(/^([^=]+)=(.+)$/) ?? [];
    if (!command) throw new Error(`--peer needs NAME=COMMAND, not "${peer}".`);
    return { name, command };
  });
  return { megabytes, runs, peers };
}

let options: ReturnType<typeof readOptions>;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(2);
}
benchmarkComparison(options);

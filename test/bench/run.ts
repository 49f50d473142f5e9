import { parseArgs } from 'node:util';
import { benchmarkCheckers } from './checkers.ts';
import { benchmarkComparison } from './comparison.ts';
import { benchmarkContest, SCENARIOS } from './contest/contest.ts';
import { benchmarkEditor } from './editor.ts';
import { benchmarkParsers } from './parsers.ts';
import { benchmarkStalls } from './stalls/stalls.ts';
import { benchmarkTable } from './table.ts';
import { benchmarkWorkers } from './workers.ts';

const NAMES = ['comparison', 'table', 'stalls', 'parsers', 'workers', 'checkers', 'editor', ...Object.keys(SCENARIOS)];

const USAGE = `Usage: npm run bench -- [NAME]... [--scale 1] [--contestants N] [--seconds 5] [--megabytes 100] [--runs 5] [--peer NAME=COMMAND]...

Runs the named benchmarks, or all of them: ${NAMES.join(', ')}.
"contest" stands for all but the first seven. --scale 10 makes the contest ten times as large, and --seconds is how long
each rate is measured. The other options are for the comparison.

A peer is a shell command in which {answer}, {output} and {tolerance} are filled in. One that names
{tolerance} runs on the reals, and any other on the text cases. Exit code 0 or 42 means accepted.`;

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      scale: { type: 'string', default: '1' },
      contestants: { type: 'string' },
      seconds: { type: 'string', default: '5' },
      megabytes: { type: 'string', default: '100' },
      runs: { type: 'string', default: '5' },
      peer: { type: 'string', multiple: true, default: [] },
    },
  });
  const megabytes = Number(values.megabytes);
  const runs = Number(values.runs);
  if (!(megabytes > 0 && runs >= 1)) throw new Error('--megabytes and --runs need positive numbers.');
  const peers = values.peer.map((peer) => {
    const [, name, command] = peer.match(/^([^=]+)=(.+)$/) ?? [];
    if (!command) throw new Error(`--peer needs NAME=COMMAND, not "${peer}".`);
    return { name, command };
  });
  const scale = Number(values.scale);
  const seconds = Number(values.seconds);
  if (![scale, seconds].every((value) => Number.isInteger(value) && value > 0))
    throw new Error('--scale and --seconds need positive whole numbers.');
  const named = positionals.flatMap((name) => (name === 'contest' ? Object.keys(SCENARIOS) : name));
  const unknown = named.find((name) => !NAMES.includes(name));
  if (unknown) throw new Error(`There is no benchmark called "${unknown}".`);
  return {
    only: named.length > 0 ? named : NAMES,
    scale,
    contestants: Number(values.contestants) || undefined,
    seconds,
    megabytes,
    runs,
    peers,
  };
}

let options: ReturnType<typeof readOptions>;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(2);
}
if (options.only.includes('comparison')) benchmarkComparison(options);
if (options.only.includes('table')) benchmarkTable(options);
if (options.only.some((name) => name in SCENARIOS)) await benchmarkContest(options);
if (options.only.includes('stalls')) await benchmarkStalls(options);
if (options.only.includes('parsers')) await benchmarkParsers(options);
if (options.only.includes('workers')) await benchmarkWorkers();
if (options.only.includes('checkers')) await benchmarkCheckers();
if (options.only.includes('editor')) await benchmarkEditor();

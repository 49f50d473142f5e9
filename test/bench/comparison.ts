import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BenchmarkCase, CASES, writeCase } from './comparison-cases.ts';

interface Tool {
  name: string;
  command: string;
}

export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const GNU_TIME = '/usr/bin/time';
const STANDARD_TOOLS: Tool[] = [
  { name: 'diff', command: 'diff -q --strip-trailing-cr -Z {answer} {output}' },
  { name: 'cmp', command: 'cmp {answer} {output}' },
];

export const quote = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

/** Times `linejudge check` beside other tools: whole processes, in turn, keeping each one's best run. */
export function benchmarkComparison({ megabytes, runs, peers }: { megabytes: number; runs: number; peers: Tool[] }) {
  console.log(
    `Comparison: ${megabytes} MB, best of ${runs}, Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`,
  );
  const folder = mkdtempSync(join(tmpdir(), 'linejudge-bench-'));
  try {
    for (const benchmarkCase of CASES) {
      const tools = [...STANDARD_TOOLS, ...peers].filter(
        ({ command }) => command.includes('{tolerance}') === (benchmarkCase.tolerance !== undefined),
      );
      runCase(benchmarkCase, tools, folder, megabytes, runs);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function runCase(benchmarkCase: BenchmarkCase, tools: Tool[], folder: string, megabytes: number, runs: number) {
  const { name, tolerance, verdict } = benchmarkCase;
  const values = { answer: join(folder, 'answer'), output: join(folder, 'output'), tolerance };
  const bytes = writeCase(benchmarkCase, [values.answer, values.output], megabytes * 1e6);
  const fillIn = (command: string) => command.replace(/\{(answer|output|tolerance)\}/g, (_, key) => quote(values[key]));
  const check = `${quote(process.execPath)} ${quote(CLI)} check {answer} {output} --json`;
  const ownCommand = fillIn(tolerance ? `${check} --tolerance {tolerance}` : check);

  const own = [];
  const others = tools.map(() => []);
  for (let run = 0; run < runs; run++) {
    own.push(time(ownCommand));
    const { stdout, stderr } = own[run];
    if (!stdout.includes(`"verdict":"${verdict}"`))
      throw new Error(`${name}: expected ${verdict}, got ${stdout}${stderr}`);
    for (const [index, { command }] of tools.entries()) others[index].push(time(fillIn(command)));
  }

  const speedOf = (results) => bytes / 1e6 / Math.min(...results.map(({ seconds }) => seconds));
  const report = (tool: string, text: string) => console.log(`  ${tool.padEnd(12)}${text}`);
  const formatSpeed = (results) => `${speedOf(results).toFixed(0).padStart(6)} MB/s`;
  console.log(`\n${name}`);
  report('linejudge', `${formatSpeed(own)}  ${peakMemory(ownCommand, folder)}`);
  for (const [index, results] of others.entries()) {
    const { status } = results[0];
    const ratio = (speedOf(own) / speedOf(results)).toFixed(2);
    const agrees = (verdict === 'accepted' ? [0, 42] : [1, 2, 43]).includes(status);
    report(
      tools[index].name,
      agrees ? `${formatSpeed(results)}  linejudge is ${ratio} × as fast` : `  other verdict (exit ${status})`,
    );
  }
}

export function time(command: string) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(command, { shell: true, encoding: 'utf8' });
  return { seconds: (performance.now() - start) / 1000, status, stdout, stderr };
}

export function peakMemory(command: string, folder: string) {
  const reportPath = join(folder, 'memory');
  time(`${GNU_TIME} -q -f %M -o ${quote(reportPath)} ${command} || touch ${quote(reportPath)}`);
  const kibibytes = Number(readFileSync(reportPath, 'utf8'));
  return kibibytes > 0 ? `${((kibibytes * 1024) / 1e6).toFixed(0)} MB of memory` : '(memory needs GNU time)';
}

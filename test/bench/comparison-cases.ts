import { closeSync, openSync, writeSync } from 'node:fs';

export interface BenchmarkCase {
  name: string;
  /** The next piece of the answer and of the output. */
  piece: (index: number) => [answer: string, output: string];
  ending?: [answer: string, output: string];
  tolerance?: string;
  verdict: 'accepted' | 'wrong-answer';
}

/** Scatters consecutive numbers over [0, 1), so that the files are the same in every run yet hard to predict. */
function scatter(index: number) {
  const mixed = Math.imul(index ^ (index >>> 7), 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}

const line = (index: number, flip = false) => `${index + 1}. ${scatter(index) < 0.5 !== flip ? 'FREE' : 'TRAPPED'}`;
const sameLines = (index: number): [string, string] => [`${line(index)}\n`, `${line(index)}\n`];

export const CASES: BenchmarkCase[] = [
  { name: 'Identical', piece: sameLines, verdict: 'accepted' },
  { name: 'CRLF against LF', piece: (index) => [`${line(index)}\n`, `${line(index)}\r\n`], verdict: 'accepted' },
  { name: 'Last line differs', piece: sameLines, ending: ['0. FREE\n', '0. TRAPPED\n'], verdict: 'wrong-answer' },
  {
    name: 'Reals under tolerance',
    piece: (index) => [`${(scatter(index) * 1000).toFixed(9)}\n`, `${(scatter(index) * 1000 + 1e-7).toFixed(9)}\n`],
    tolerance: '1e-6',
    verdict: 'accepted',
  },
  {
    name: 'Every line differs',
    piece: (index) => [`${line(index)}\n`, `${line(index, true)}\n`],
    verdict: 'wrong-answer',
  },
  {
    name: 'One line, end differs',
    piece: (index) => [`${line(index)} `, `${line(index)} `],
    ending: ['1\n', '2\n'],
    verdict: 'wrong-answer',
  },
];

/** Writes both files until the answer has about this many bytes, and returns how many it has. */
export function writeCase({ piece, ending }: BenchmarkCase, paths: [string, string], bytes: number) {
  const [answer, output] = paths.map((path) => openSync(path, 'w'));
  let written = 0;
  for (let index = 0; written < bytes; ) {
    const pieces = Array.from({ length: 5000 }, () => piece(index++));
    written += writeSync(answer, pieces.map(([text]) => text).join(''));
    writeSync(output, pieces.map(([, text]) => text).join(''));
  }
  if (ending) {
    written += writeSync(answer, ending[0]);
    writeSync(output, ending[1]);
  }
  closeSync(answer);
  closeSync(output);
  return written;
}

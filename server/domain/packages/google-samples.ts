// Google's archive keeps a problem's samples beside its statement, and only sometimes in data/sample too.
import type { PackageFiles } from './package-files.ts';

const SAMPLE_INPUT = /^problem_statement\/[^/]*_sample_(ts\d+)_input\.txt$/;

/** The paths of the samples that data/sample lacks, by the place that each takes below data/. */
export async function googleSamples(files: PackageFiles): Promise<Map<string, { input: string; answer: string }>> {
  const samples = new Map<string, { input: string; answer: string }>();
  const inputs = files.paths.filter((path) => SAMPLE_INPUT.test(path));
  if (inputs.length === 0) return samples;
  const wordsOf = async (path: string): Promise<string> => (await files.startOf(path)).trim().replace(/\s+/g, ' ');
  const known = new Set<string>();
  for (const path of files.below('data/sample')) if (path.endsWith('.in')) known.add(await wordsOf(path));
  for (const input of inputs) {
    const place = input.replace(SAMPLE_INPUT, 'sample/$1');
    const answer = input.replace(/input\.txt$/, 'output.txt');
    if (files.has(answer) && !files.has(`data/${place}.in`) && !known.has(await wordsOf(input)))
      samples.set(place, { input, answer });
  }
  return samples;
}

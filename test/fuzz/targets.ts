// The parsers that read what users send, each with a sound sample for the fuzzer to change.

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DiskBlobs } from '../../common/blobs/disk-blobs.ts';
import { matchFiles } from '../../common/match-names.ts';
import { Refusal } from '../../server/base/refusal.ts';
import { readLimits } from '../../server/base/settings.ts';
import { Staging } from '../../server/base/uploads/staging.ts';
import { faultsIn } from '../../server/domain/authoring/test-zips/faults.ts';
import { pairFiles } from '../../server/domain/authoring/test-zips/pair-files.ts';
import { readPackages } from '../../server/domain/packages/read-package.ts';
import { codeParser } from '../../server/domain/problems/code-parser.ts';
import { statementParser } from '../../server/domain/problems/render-statement.ts';
import { sampleSubmissionParser } from '../../server/domain/problems/sample-submission.ts';
import { parseRoster } from '../../server/domain/rosters/parse-roster.ts';
import { outputsParser } from '../../server/domain/submissions/unpack-outputs.ts';
import { LAYOUTS } from '../server/packages/layout-samples.ts';
import { paxHeader, tarEntry, tarOf } from '../support/awkward-files.ts';
import { zipOf } from '../support/zip.ts';

const ICPC = {
  'problem.yaml': 'problem_format_version: 2025-09\ntype: scoring\nname: &n {en: Twice}\nkeywords: [a1, &k b, *k]\n',
  'linejudge.yaml':
    'recipes:\n  big1: {seed: 1, args: [a, 2]}\ntest_cases:\n  secret/g1/1: {name: one1, points: 2.5, target: 3}\n',
  'data/secret/g1/test_group.yaml': 'max_score: 40\noutput_validator_args: [float_tolerance, 1e-6]\n',
  'data/secret/g1/1.in': '1\n',
  'data/secret/g1/1.ans': '2\n',
  'statement/problem.en.tex': '\\problemname{Twice \\"{o}}\n% plainproblemname: Twice\n\\includegraphics{a1.png}\n',
  'generators/generate.js': 'console.log(1)',
  'submissions/accepted/a.py': '#!/usr/bin/env python3\nimport a1\nprint(2)\n',
};

const STATEMENTS = {
  markdown: '# A1\n\n*a* $x^2$ [b](a.png) ![c](a.png) `d`[^1]\n\n- e\n\n| f | g |\n|---|---|\n| 1 | 2 |\n\n[^1]: h\n',
  latex: String.raw`\newcommand{\a}[1]{<#1>} \section*{A1} \textbf{b} \a{c} $x^2$ --- % d
\begin{itemize}\item e\end{itemize} \begin{tabular}{|l|r|}1 & 2\\\hline\end{tabular} \verb|f| \url{a.png}`,
  html: '<div class="header">1</div><p>Find $$$2 &lt; n$$$ <a href="a.png">b</a></p><img src="a.png"><pre>c\n</pre>',
};

const PATHS = 'tests/sample_input1.txt\ntests/sample_output1.txt\ng1/01.in\ng1/01.out (2)\nin/a-2.txt\nout/a-2.txt\n';
/** As an upload cuts its files' names. */
const pathsIn = (text) => text.split('\n').map((path) => path.slice(-300));

/** Each `read` takes text, and resolves to whether the parser took it. Any error but a refusal is thrown. */
export async function fuzzTargets(folder: string) {
  const blobs = new DiskBlobs(folder);
  const limits = readLimits({});
  // Syncing each package's files would take longer than reading them.
  blobs.put = async () => {};
  const target = (name, sample, parse) => ({
    name,
    sample,
    read: async (text) => {
      try {
        await parse(text);
        return true;
      } catch (error) {
        if (error instanceof Refusal) return false;
        throw error;
      }
    },
  });
  const readPackage = async (files) => {
    const given = Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]);
    const listed = given.map(([name, data]) => ({ name, data, size: data.length }));
    const [[, outcome]] = await readPackages(listed, blobs, limits);
    if (outcome instanceof Refusal) throw outcome;
  };
  const unpack = (text) =>
    Staging.during(blobs, async (staging) => {
      const archives = [await staging.add('archive', [Buffer.from(text, 'latin1')])];
      const sizes = { fileBytes: limits.outputBytes, totalBytes: limits.uploadBytes, files: limits.uploadFiles };
      await outputsParser.run({ archives, plain: [], limits: sizes }, staging);
    });
  // A sample submission is made only of an answer that was found sound, but its input may be anything.
  const sampleFor = async (input) => {
    const [answerPath, inputPath] = ['answer', 'input'].map((name) => join(folder, name));
    await Promise.all([writeFile(answerPath, 'id,y\n1,a\n2,b\n'), writeFile(inputPath, input)]);
    await Staging.during(blobs, (staging) =>
      sampleSubmissionParser.run({ answerPath, inputPath, measure: 'accuracy' }, staging),
    );
  };
  const isParsed = (path) => /\.(yaml|xml|json|tex|py)$|^gen\/(data|GEN)$/.test(path);

  return [
    target('tar', tarOf(paxHeader(3, 'g'), paxHeader(2), tarEntry('1.out', '1')).toString('latin1'), unpack),
    target('zip', (await zipOf({ '1.out': '1', 'a/2.out': '2' })).toString('latin1'), unpack),
    target('names of outputs', PATHS, (text) => {
      const files = pathsIn(text).map((path) => ({ path, slot: null }));
      return [...matchFiles(files, ['g1-01', 'a-2', 'sample1'])];
    }),
    target('names of test cases', PATHS, (text) => faultsIn(pairFiles(pathsIn(text)), new Set())),
    target('roster', 'Class 1\nname,id,email,group\n"Novak, Marta",="007",m@a.example,B1\n', parseRoster),
    ...Object.entries(STATEMENTS).map(([format, sample]) =>
      target(format, sample, (text) => statementParser.run({ format, text, addresses: new Map([['a.png', '/a']]) })),
    ),
    target('sample submission', 'x,id\n"a1",2\nb,1\n', sampleFor),
    target('code', 'def f(a1):\n    return [a1, "b"] # c\n', (text) => codeParser.run({ text, language: 'py' })),
    ...Object.entries({ ICPC, ...LAYOUTS }).flatMap(([layout, files]) =>
      Object.keys(files)
        .filter(isParsed)
        .map((path) => target(`${layout} ${path}`, files[path], (text) => readPackage({ ...files, [path]: text }))),
    ),
  ];
}

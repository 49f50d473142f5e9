import { describe, expect, test } from 'vitest';
import { POINT } from '../../../common/verdict.ts';
import { readComparison } from '../../../server/domain/packages/read-comparison.ts';
import { testName } from '../../../server/domain/problems/test-names.ts';
import { lacks } from '../../support/needs.ts';
import { inputsAt, MINIMAL, notesOf, read, textOf, writeFolder } from './packages.ts';

const SCORING = 'problem_format_version: 2025-09\nname: Doubling\ntype: scoring\n';
const NO_CASES = { 'data/secret/1.in': null, 'data/secret/1.ans': null };

const worths = ({ testCases }) =>
  Object.fromEntries(
    testCases.map(({ name, settings: { group, maxScore } }) => [name, [group, maxScore && maxScore / POINT]]),
  );

describe('settings', () => {
  test('a legacy package is read in present terms', async () => {
    const content = await read({
      'problem.yaml': 'author: Ada\nsource: Cup\nsource_url: https://cup.example\nkeywords: a b\nlimits: {memory: 5}\n',
      'statement/problem.en.md': null,
      'problem_statement/problem.tex': "\\problemname{Caf\\'e \\emph{Two}}\nText",
      'input_format_validators/v.py': 'exit(42)',
    });
    expect(content.title).toBe('Café Two');
    expect(content.origin.metadata).toEqual({
      credits: 'Ada',
      source: { name: 'Cup', url: 'https://cup.example' },
      keywords: ['a', 'b'],
    });
    expect(content.rules.validators.map(({ path }) => path)).toEqual(['input_validators/v.py']);
    expect(notesOf(content)).toContain('limits are not used');
  });

  test.each([
    ['a byte-order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
    ['no-break spaces', (text) => text.replace(/(?<=^ ?|^\w+:) /gm, '\u00a0')],
    ['document markers', (text) => `---\n${text}---\n`],
  ])('files saved with %s read the same', async (_, save) => {
    const files = {
      'problem.yaml': save('name: Café\nlicense:\n'),
      'linejudge.yaml': save(
        'comparison:\n  mode: Lines\n  ignore_case: yes\nrecipes:\n  big: {seed: 007, args: [1e9, 2.50]}\n',
      ),
    };
    const { title, rules, testCases } = await read(files);
    expect([title, rules.comparison.ignoreCase]).toEqual(['Café', true]);
    expect(testCases[1].recipe).toEqual({ seed: '007', arguments: ['1e9', '2.50'], personalArguments: null });
    expect(await readComparison(writeFolder(files))).toEqual(rules.comparison);
  });

  test.each([
    [{ 'problem.yaml': 'type: interactive' }, 'this problem is interactive'],
    [{ 'problem.yaml': 'validation: custom interactive' }, 'this problem is interactive'],
    [{ 'problem.yaml': 'type: [scoring, multi-pass]' }, 'this problem is multi-pass'],
    [{ 'problem.yaml': 'validation: custom' }, 'holds no checker'],
    [{ 'problem.yaml': 'name: a\nname: b' }, 'line 2: name is set twice'],
    [{ 'problem.yaml': 'name: a\n\tb: [' }, /problem\.yaml is not valid YAML: line \d/],
    [{ 'problem.yaml': 'validator_flags: float_tolerance 0,1' }, /found "0,1".*problem\.yaml/],
    [{ 'output_validator/check.go': '' }, 'The checker output_validator/check.go is not in'],
    [{ 'linejudge.yaml': 'comparision: {}' }, 'There is no setting comparision'],
    [{ 'linejudge.yaml': 'reference_solver: a.py' }, 'a.py, which is not in the package'],
    [{ 'linejudge.yaml': 'test_cases: {secret/9: {points: 1}}' }, 'There is no data/secret/9.in'],
    [{ 'data/secret/test_group.yaml': 'max_score: -1' }, 'data/secret/test_group.yaml: max_score: Write a number'],
  ])('%j is refused', async (files, message) => {
    await expect(read(files)).rejects.toThrow(message);
  });

  test('all that is not honoured is named', async () => {
    const content = await read({
      'problem.yaml': 'type: scoring\ngrading: {objective: min}\ncolour: red\n',
      'data/secret/testdata.yaml': 'grading: custom\nreject_score: 2\n',
      'data/secret/1.yaml': 'args: [fast]\n',
      'data/secret/1.hint': '',
      'data/secret/2.ans': '',
      'graders/grade.py': '',
      'input_validators/format.ctd': '',
      'input_validators/format.viva': '',
      'submissions/accepted/a.kt': '',
      'submissions/accepted/old.py': 'print "2"\n',
      'submissions/accepted/older.py': '#!/usr/bin/python2\n',
      'submissions/odd/b.py': '',
      'statement/problem.en.tex': '',
    });
    const names = ['objective: min', 'colour', 'grading: custom', 'reject_score', '"args"', '*.hint', '2.ans'];
    const paths = ['graders/', 'format.ctd', 'format.viva', 'a.kt', 'old.py', 'older.py', 'odd/b.py', 'problem.en.tex'];
    for (const name of [...names, ...paths]) expect(notesOf(content)).toContain(name);
    expect(content.rules.solver).toBeNull();
  });
});

describe('test cases', () => {
  test('inputs are cleaned with a note, and answers are kept as they are', async () => {
    const content = await read({ 'data/secret/1.in': '\ufeff1\r\n2', 'data/secret/1.ans': '2\r\n' });
    const [{ input, suppliedAnswer }] = content.testCases;
    expect([textOf(input), textOf(suppliedAnswer)]).toEqual(['1\n2\n', '2\r\n']);
    expect(notesOf(content)).toContain('cleaned of a byte-order mark: data/secret/1.in');
  });

  test('names are usable, unique whatever the case, and in natural order', async () => {
    const places = ['sample/1', 'sample/a', 'secret/10', 'secret/2', 'secret/A', 'secret/g1/01', 'secret/g1-01'];
    const odd = ['secret/g2/g2-x', 'secret/files', 'secret/con', 'secret/två ord', `secret/${'x'.repeat(150)}`];
    const names = (await read(inputsAt(...places, ...odd))).testCases.map(({ name }) => name);
    expect(names.slice(0, -1).join(' ')).toBe(
      'sample-1 sample-a 1 2 10 A g1-01 g1-01-2 g2-x test-con test-files tva_ord',
    );
    for (const name of names) expect(testName.parse(name)).toBe(name);
  });

  test('comparison is by tokens with the validator flags, per test case where they differ', async () => {
    const files = {
      ...inputsAt('secret/loose/1'),
      'problem.yaml': 'validator_flags: case_sensitive\n',
      'linejudge.yaml': 'example: true\n',
      'data/testdata.yaml': 'output_validator_flags: float_absolute_tolerance 1e-6\n',
      'data/secret/loose/testdata.yaml': 'output_validator_flags: float_tolerance 0.5\n',
    };
    const { rules, testCases } = await read(files);
    expect(rules.comparison).toMatchObject({ mode: 'tokens', ignoreCase: false, absoluteTolerance: 1e-6 });
    expect(testCases.map(({ settings }) => settings.comparison?.relativeTolerance)).toEqual([undefined, 0.5]);
    expect(await readComparison(writeFolder({ ...MINIMAL, ...files }))).toEqual(rules.comparison);
  });

  test('checkers and validators get their arguments', async () => {
    const { testCases } = await read({
      'output_validator/check.py': '',
      'input_validators/v.py': '',
      'data/secret/test_group.yaml': 'output_validator_args: [strict]\ninput_validator_args: [n=9]\n',
      'data/secret/1.yaml': 'input_validator_args: {v: [n=1]}\n',
    });
    expect(testCases[0].settings).toMatchObject({ checkerArguments: ['strict'], validatorArguments: ['n=1'] });
  });
});

describe('scores', () => {
  test('a pass-fail problem gives a point a test case', async () => {
    const content = await read(inputsAt('secret/g/1'));
    expect([worths(content), content.rules.groups]).toEqual([{ 1: ['', 1], 'g-1': ['g', 1] }, []]);
  });

  test('2025-09 test cases share 100 points', async () => {
    const content = await read({ 'problem.yaml': SCORING, ...inputsAt('secret/2', 'secret/3', 'secret/4') });
    expect(worths(content)[1]).toEqual(['', 25]);
  });

  test('2025-09 groups', async () => {
    const content = await read({
      ...NO_CASES,
      ...inputsAt('sample/1', 'secret/a/1', 'secret/a/2', 'secret/b/1', 'secret/b/2'),
      'problem.yaml': SCORING,
      'data/secret/a/test_group.yaml': 'max_score: 30\n',
      'data/secret/b/test_group.yaml': 'max_score: 70\nscore_aggregation: sum\nrequire_pass: [secret/a, sample]\n',
    });
    expect(worths(content)).toMatchObject({ 'sample-1': ['', 35], 'a-2': ['a', 30], 'b-2': ['b', 35] });
    expect(content.rules.groups).toEqual([
      { name: 'a', aggregation: 'pass-fail', requires: [] },
      { name: 'b', aggregation: 'sum', requires: ['a'] },
    ]);
    expect(notesOf(content)).toContain('require_pass is not honoured for sample');
  });

  test('legacy groups nest and inherit, in a draft package too', async () => {
    const content = await read({
      ...NO_CASES,
      ...inputsAt('secret/a/1', 'secret/a/deep/1'),
      'problem.yaml': 'problem_format_version: 2023-07-draft\ntype: scoring\n',
      'data/secret/a/testdata.yaml': 'accept_score: 40\ngrader_flags: first_error min\n',
    });
    expect(worths(content)).toEqual({ 'a-1': ['a', 40], 'a-deep-1': ['a/deep', 40] });
    expect(content.rules.groups.map(({ name, aggregation }) => `${name} ${aggregation}`)).toEqual([
      'a min',
      'a/deep min',
    ]);
  });

  test.each([
    { 'problem.yaml': SCORING, 'data/secret/test_group.yaml': 'max_score: unbounded', 'output_validator/c.py': '' },
    { 'problem.yaml': 'type: scoring\nvalidation: custom score', 'output_validators/c.py': '' },
  ])("a checker's score may have no bound (%#)", async (files) => {
    expect(worths(await read(files))).toEqual({ 1: ['', null] });
  });
});

describe('programs', () => {
  test.skipIf(lacks('C and C++'))('the reference solver is a fast one, and the others are on trial', async () => {
    const paths = ['accepted/a.py', 'accepted/brute.cpp', 'accepted/z.cpp', 'time_limit_exceeded/b.cpp'];
    const { rules } = await read(Object.fromEntries(paths.map((path) => [`submissions/${path}`, ''])));
    expect(rules.solver.path).toBe('submissions/accepted/z.cpp');
    expect(rules.trialSolvers.map(({ expected }) => expected)).toEqual(['accepted', 'accepted', 'rejected']);
  });

  test('a program takes along what it needs, and testlib.h only into a validator that uses it', async () => {
    const { rules } = await read({
      'lib/io.ts': '',
      'submissions/accepted/a.ts': '',
      'input_validators/own.cpp': '',
      'input_validators/polygon.cpp': '#include "testlib.h"\n',
      'input_validators/scripted/run': '',
      'input_validators/shared.h': '',
      'input_validators/testlib.h': '',
    });
    const namesOf = ({ files }) => Object.keys(files).map((path) => path.split('/').at(-1));
    expect([rules.solver, ...rules.validators].map(namesOf)).toEqual([
      ['a.ts', 'io.ts'],
      ['own.cpp', 'shared.h'],
      ['polygon.cpp', 'shared.h', 'testlib.h'],
      ['run'],
    ]);
  });

  test.each([
    ['', '', 'icpc'],
    ['#include "testlib.h"', '#define OK_EXIT_CODE 0', 'testlib'],
    ['#include "testlib.h"', '#   define OK_EXIT_CODE 42', 'icpc'],
  ])('a checker with %j and %j speaks %s', async (source, header, protocol) => {
    const { rules } = await read({ 'output_validator/c.cpp': source, 'output_validator/testlib.h': header });
    expect(rules.checkers.map((checker) => checker.protocol)).toEqual([protocol]);
  });

  test('constants are filled into statements and programs', async () => {
    const { statement, rules } = await read({
      'problem.yaml': `${MINIMAL['problem.yaml']}constants: {most: 1e9}\n`,
      'statement/problem.en.md': 'At most {{most}}. {{nextsample}}',
      'input_validators/v.py': 'MOST = {{most}}',
    });
    expect(statement.text).toBe('At most 1e9. {{nextsample}}');
    expect(textOf({ hash: rules.validators[0].files['input_validators/v.py'] })).toBe('MOST = 1e9');
  });
});

describe('statements', () => {
  test('English comes first, and only the files that it names are handed out', async () => {
    const { statement } = await read({
      'statement/problem.en.md': null,
      'statement/problem.de.md': '',
      'statement/problem.en.tex': '\\includegraphics{map}\n\\input{limits}\n',
      'statement/limits.tex': 'Small.',
      'statement/map.png': '',
      'statement/solution.en.tex': '',
      'statement/trick.png': '',
      'attachments/tool.py': '',
    });
    expect(statement.text).toBe('\\includegraphics{map}\nSmall.\n');
    expect([statement.files, statement.attachments].map(Object.keys)).toEqual([['map.png'], ['tool.py']]);
  });

  test('a PDF is kept as a file', async () => {
    const { statement } = await read({ 'statement/problem.en.md': null, 'problem.pdf': '%PDF' });
    expect([statement.format, textOf(statement.files[statement.text])]).toEqual(['pdf', '%PDF']);
  });
});

// A package scores as it does at home, or its setter is asked.
import { describe, expect, test } from 'vitest';
import { POINT } from '../../../common/verdict.ts';
import { readPackages } from '../../../server/domain/packages/read-package.ts';
import { groupedScore } from '../../../server/domain/standings/grouped-score.ts';
import { runCommand } from '../../support/command.ts';
import { ITALIAN, LAYOUTS, POLYGON, TERRY, TPS, TPS_EXPORT } from './layout-samples.ts';
import { blobs, limits, MINIMAL, textOf, writeFolder, writeZip } from './packages.ts';

async function read(files) {
  const [[, outcome]] = await readPackages(await writeZip(files), blobs, limits);
  if (outcome instanceof Error) throw outcome;
  return outcome;
}

const edited = (files, path, before, after) => ({ ...files, [path]: files[path].replace(before, after) });
const added = (files, path, text) => ({ ...files, [path]: (files[path] ?? '') + text });
const xml = (before, after) => edited(POLYGON, 'problem.xml', before, after);

/** The score of right outputs for just these inputs. The package must raise no question. */
async function scoreOf(files, ...right) {
  const { content, doubts } = await read(files);
  expect(doubts).toEqual([]);
  const tests = content.testCases.filter(({ kind }) => kind === 'secret');
  const best = tests.flatMap(({ input, settings }, id) =>
    right.includes(Number(textOf(input))) ? [[id, { score: settings.maxScore, accepted: true }]] : [],
  );
  const secret = new Map(tests.map(({ settings }, id) => [id, settings.group]));
  return groupedScore(new Map(best), { secret, groups: content.rules.groups }) / POINT;
}

const fourTests = (input, answer) =>
  Object.fromEntries(
    [0, 1, 2, 3].flatMap((n) => [
      [input(n), `${n}\n`],
      [answer(n), `${2 * n}\n`],
    ]),
  );
const STORED = fourTests(
  (n) => `input/input${n}.txt`,
  (n) => `output/output${n}.txt`,
);
const taskMaker = (gen, more = '') => ({ ...STORED, 'task.yaml.orig': `title: T\n${more}`, 'gen/GEN': gen });
const cms = (gen, more = '') => ({ ...STORED, 'task.yaml': `title: T\n${more}`, 'gen/GEN': gen });
const TWO = '#ST: 30\n0\n1\n#ST: 70\n2\n3\n';
const ONE = '#ST: 100\n0\n1\n2\n3\n';
const DEPENDENT = '#ST: 30\n#STNAME: easy\n0\n1\n#ST: 70\n#STDEP: easy\n2\n3\n';
const CHAIN = '#ST: 10\n#STNAME: a\n0\n#ST: 20\n#STNAME: b\n#STDEP: a\n1\n#ST: 70\n#STDEP: b\n2\n3\n';
const stated = (type, list) => cms(TWO, `n_input: 4\nscore_type: ${type}\nscore_type_parameters: ${list}`);

const LEGACY = {
  'problem.yaml': 'type: scoring\nname: T\n',
  ...fourTests(
    (n) => `data/secret/g${n >> 1}/${n}.in`,
    (n) => `data/secret/g${n >> 1}/${n}.ans`,
  ),
  'data/secret/g0/testdata.yaml': 'accept_score: 30\ngrader_flags: min',
  'data/secret/g1/testdata.yaml': 'accept_score: 70\ngrader_flags: min',
};
const BREAKING = added(LEGACY, 'data/secret/testdata.yaml', 'on_reject: break');
const CONTINUING = added(LEGACY, 'data/testdata.yaml', 'on_reject: continue');
const SCORING = added(MINIMAL, 'problem.yaml', 'type: scoring\n');

test.each([
  ['#STDEP takes in the other subtask', taskMaker(DEPENDENT), [2, 3], 0],
  ['#STDEP, all right', taskMaker(DEPENDENT), [0, 1, 2, 3], 100],
  ['lines that end in CR', cms(TWO.replaceAll('\n', '\r')), [2, 3], 70],
  ['#STDEP goes on through a chain', taskMaker(CHAIN), [1, 2, 3], 0],
  ['#STDEP: *', taskMaker(DEPENDENT.replace('STDEP: easy', 'STDEP: *')), [2, 3], 0],
  ['task-maker sums a lone subtask', taskMaker(ONE), [0, 1, 2], 75],
  ['CMS takes the least of a lone subtask', cms(ONE), [0, 1, 2], 0],
  ['score_type: sum', taskMaker(TWO, 'score_type: sum'), [0, 2, 3], 85],
  ['score_type: sum, with a dependency', taskMaker(DEPENDENT, 'score_type: sum'), [2, 3], 35],
  ['score_type: min', taskMaker('0\n1\n2\n3\n', 'score_type: min'), [0, 1, 2], 0],
  ['an unbuilt task.yaml beside task.yaml.orig', { ...cms(''), ...taskMaker(ONE) }, [0, 1, 2], 75],
  ['Sum with a list', stated('Sum', '[[40, "000|001"], [60, "002|003"]]'), [0, 2, 3], 80],
  [
    'parameters as objects',
    stated(
      'GroupMin',
      '[{max_score: 40, testcases: ["000"], always_show_testcases: true}, {max_score: 60, testcases: ["001", "002"]}]',
    ),
    [0, 1],
    40,
  ],
  ['a break between groups', BREAKING, [2, 3], 0],
  ['a break between groups, all right', BREAKING, [0, 1, 2, 3], 100],
  ['a break is the default', LEGACY, [2, 3], 0],
  ['on_reject: continue is inherited', CONTINUING, [2, 3], 70],
])('%s', async (_, files, right, score) => expect(await scoreOf(files, ...right)).toBe(score));

test.each([
  ['gen/GEN, line 4: "#ST 70"', cms(TWO.replace('#ST: 70', '#ST 70'))],
  ['"#st: 70"', cms(TWO.replace('#ST: 70', '#st: 70'))],
  ['"1 #ST: 70"', cms(TWO.replace('1\n#ST: 70', '1 #ST: 70'))],
  ['"# ST: 70"', taskMaker(TWO.replace('#ST: 70', '# ST: 70'))],
  ['"#STDEP easy"', taskMaker(DEPENDENT.replace('STDEP:', 'STDEP'))],
  ['"#COPY gen/a.txt"', cms(`${TWO}#COPY gen/a.txt`)],
  ['"#WEIGHT: 2"', cms(`${TWO}#WEIGHT: 2`)],
  ['line 6: #STDEP is passed over', cms(DEPENDENT)],
  ['in no subtask, and are left out: 000 and 001', cms(TWO.replace('#ST: 30', ''))],
  ['score_type is passed over', cms(TWO, 'score_type: sum')],
  ['task.yaml: "total_valve"', added(ITALIAN, 'task.yaml', 'total_valve: 50')],
  ['task.yaml.orig: "total_value"', taskMaker(TWO, 'total_value: 50')],
  ['"score_type_parameters/bonus"', stated('GroupMin', '[{max_score: 1, testcases: 4, bonus: 2}]')],
  ['"score_type_parameters: 009"', stated('GroupMin', '[[100, ["000", "009"]]]')],
  ['task.yaml: "min_score"', added(TERRY, 'task.yaml', 'min_score: 1')],
  ['problem.json: "bonus"', edited(TPS, 'problem.json', '{', '{"bonus": 1,')],
  ['subtasks.json: "subtasks/small/needs"', edited(TPS, 'subtasks.json', '"index"', '"needs": [], "index"')],
  ['01-all.json: "weight"', edited(TPS_EXPORT, 'subtasks/01-all.json', '{', '{"weight": 2,')],
  ['gen/data, line 6: "@inclde small"', edited(TPS, 'gen/data', '@include', '@inclde')],
  ['"@subtask huge"', added(TPS, 'gen/data', '@subtask huge\necho 9')],
  ['"problem/judging/scoring"', xml('<judging', '<judging scoring="min"')],
  ['"problem/judging/testset/tests/test/pionts"', xml('points="10"', 'pionts="10"')],
  ['"problem/assets/scorer"', xml('<assets>', '<assets><scorer/>')],
  ['group 2: "points-policy=best"', xml('each-test', 'best')],
  ['"dependency group=7"', xml('dependency group="1"', 'dependency group="7"')],
  ['the group 2 has 5 points, and its tests 75', xml('<group name="2"', '<group name="2" points="5"')],
  ['"run-count=2"', xml('<judging', '<judging run-count="2"')],
  ['test-count of 9', xml('<tests>', '<test-count>9</test-count><tests>')],
  [
    'built with files/grader.cpp',
    xml('<assets>', '<files><resources><file for-types="cpp.*" path="files/grader.cpp"/></resources></files><assets>'),
  ],
  ['problem.yaml: "validator_flag"', added(MINIMAL, 'problem.yaml', 'validator_flag: case_sensitive')],
  ['"grading/accept_score"', added(LEGACY, 'problem.yaml', 'grading: {accept_score: 5}')],
  ['"objective: minimum"', added(LEGACY, 'problem.yaml', 'grading: {objective: minimum}')],
  ['"validation: costum"', added(LEGACY, 'problem.yaml', 'validation: costum')],
  ['"problem_format_version: 2031-01"', edited(MINIMAL, 'problem.yaml', '2025-09', '2031-01')],
  ['g0/testdata.yaml: "grader_flags: minimum"', added(LEGACY, 'data/secret/g0/testdata.yaml', 'imum')],
  ['"on_reject: stop"', added(LEGACY, 'data/testdata.yaml', 'on_reject: stop')],
  ['"on_reject: break" is not honoured', edited(BREAKING, 'data/secret/g0/testdata.yaml', 'min', 'sum')],
  ['data/secret/testdata.yaml: "max_score"', added(LEGACY, 'data/secret/testdata.yaml', 'max_score: 5')],
  ['test_group.yaml: "max_score"', added(MINIMAL, 'data/secret/test_group.yaml', 'max_score: 5')],
  ['test_group.yaml: "maxscore"', added(SCORING, 'data/secret/test_group.yaml', 'maxscore: 5')],
  ['1.yaml: "max_score"', added(SCORING, 'data/secret/1.yaml', 'max_score: 5')],
  ['data/secret/test_group.yml', added(SCORING, 'data/secret/test_group.yml', 'max_score: 5')],
  ['data/hidden/2.in', added(MINIMAL, 'data/hidden/2.in', '2')],
  ['domjudge-problem.ini, line 2: "points = 3"', added(MINIMAL, 'domjudge-problem.ini', 'timelimit = 1\npoints = 3')],
  ['linejudge.yml', added(MINIMAL, 'linejudge.yml', 'objective: min')],
  ['without test cases: gO', added(LEGACY, 'linejudge.yaml', 'groups: [{name: gO, aggregation: min}]')],
  ['without test cases: gO', added(LEGACY, 'linejudge.yaml', 'groups: [{name: g1, requires: [gO]}]')],
  ['"groups: g1: points"', added(LEGACY, 'linejudge.yaml', 'groups: [{name: g1, points: 5}]')],
])('the setter is asked about %s, and a note is kept', async (words, files) => {
  const { doubts, content } = await read(files);
  expect(doubts.join('\n')).toContain(words);
  expect(content.origin.notes.join('\n')).toContain(words);
});

test.each(
  Object.entries({
    ...LAYOUTS,
    'comments in GEN': cms(`# Subtask 1\n#TODO: more\n# ST N M seed\n#N: size\n## #COPY: a.txt\n${TWO}`),
    'limits and tokens': added(ITALIAN, 'task.yaml', 'time_limit: 1\nmemlimit: 64\ntoken_mode: disabled'),
    'hints and invalid inputs': { ...MINIMAL, 'data/secret/1.yaml': 'hint: Add', 'data/invalid_input/1.in': 'x' },
    'DOMjudge’s settings': added(MINIMAL, 'domjudge-problem.ini', "timelimit='2'\npoints=1\nspecial_run=''"),
    'Polygon’s tags': xml('</problem>', '<tags><tag value="dp"/></tags><stresses/></problem>'),
  }),
)('nothing is asked about %s', async (_, files) => expect((await read(files)).doubts).toEqual([]));

test('a flood of unknown keys gives a short question', async () => {
  const keys = Array.from({ length: 500 }, (_, index) => `${index}${'k'.repeat(500)}: 1`);
  const { doubts } = await read(added(MINIMAL, 'problem.yaml', keys.join('\n')));
  expect(doubts.at(-1)).toContain('480 more');
  expect(doubts.join().length).toBeLessThan(5000);
});

test.each([
  ['line 6: #STDEP names esay', taskMaker(DEPENDENT.replace('STDEP: easy', 'STDEP: esay'))],
  ['check/controller.cpp: this problem is interactive', { ...cms(TWO), 'check/controller.cpp': '' }],
  ['line 8: an earlier set is called small', added(TPS, 'gen/data', '@subtask small')],
])('a refusal says "%s"', (message, files) => expect(read(files)).rejects.toThrow(message));

describe('a second testset in Polygon', () => {
  const testset = (name) =>
    `<testset name="${name}"><input-path-pattern>more/%02d</input-path-pattern><tests><test points="9"/></tests></testset></judging>`;
  const withSet = (name, files = POLYGON) => ({
    ...edited(files, 'problem.xml', '</judging>', testset(name)),
    'more/01': '5\n',
  });

  test('is played where "tests" has only samples', async () => {
    expect(await scoreOf(withSet('main', xml(/<test cmd.*<\/groups>/s, '</tests>')), 5)).toBe(9);
  });

  test('is otherwise asked about, unless it holds pretests', async () => {
    expect((await read(withSet('extra'))).doubts).toEqual([expect.stringContaining('testset extra is left out')]);
    expect((await read(withSet('pretests'))).doubts).toEqual([]);
  });
});

test('a sample beside Google’s statement is taken, unless data/sample has it', async () => {
  const sample = (set, text) => ({
    [`problem_statement/t_sample_${set}_input.txt`]: text,
    [`problem_statement/t_sample_${set}_output.txt`]: `for ${text}`,
  });
  const { content } = await read({
    ...MINIMAL,
    ...sample('ts1', '7\r\n'),
    ...sample('ts2', '8\n'),
    'data/sample/a.in': '7\n',
    'data/sample/a.ans': '14',
  });
  const samples = content.testCases.filter(({ kind }) => kind === 'sample');
  expect(samples.map(({ suppliedAnswer }) => textOf(suppliedAnswer))).toEqual(['14', 'for 8\n']);
});

test('verify fails for what is not understood, unless told to go on', async () => {
  const folder = writeFolder(cms(TWO.replace('#ST: 70', '#ST 70')));
  const stopped = await runCommand(['verify', folder]);
  const agreed = await runCommand(['verify', folder, '--no-strict']);
  expect([stopped.code, agreed.code]).toEqual([1, 0]);
  expect(stopped.stdout).toMatch(/fault: .*line 4: "#ST 70".*--no-strict/s);
  expect(stopped.stdout).not.toMatch(/warning: .*#ST 70/);
  expect(agreed.stdout).toMatch(/warning: .*line 4: "#ST 70"/);
});

test('a break that is only the default, and cannot be honoured, is noted without stopping the import', async () => {
  const { doubts, content } = await read(edited(LEGACY, 'data/secret/g0/testdata.yaml', 'min', 'sum'));
  expect([doubts, content.origin.notes.join()]).toEqual([[], expect.stringContaining('write "on_reject: continue"')]);
});

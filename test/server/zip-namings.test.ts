import fc from 'fast-check';
import { expect, it } from 'vitest';
import { downloadName } from '../../server/domain/authoring/test-zips/file-names.ts';
import { pairFiles } from '../../server/domain/authoring/test-zips/pair-files.ts';

/** Each file as ROLE:TEST, with - for one that is passed over and ? for one that is undecided. */
const read = (paths) =>
  pairFiles(paths.split(' '))
    .map(({ role, test }) => ({ 'passed-over': '-', undecided: '?' })[role] ?? `${role}:${test}`)
    .join(' ');

it.each([
  ['in1.txt out1.txt', '1'],
  ['test.csv solution.csv', 'test'],
  ['data/test.csv data/test_labels.csv', 'test'],
  ['inputs/1.txt answers/1.txt', '1'],
  ['inputs/1.in answers/1.ans', '1'],
  ['tests/inputs/big.txt tests/expected_output/big.txt', 'big'],
  ['in/0001.txt out/0001.txt', '0001'],
  ['input/input3.txt output/output3.txt', '3'],
  ['input_000.txt output_000.txt', '000'],
  ['input_small.txt output_small.txt', 'small'],
  ['input1.in output01.out', 'input1'],
  ['big_input.txt big_output.txt', 'big'],
  ['bigInput.txt bigOutput.txt', 'big'],
  ['ts1_input.txt ts1_output.txt', 'ts1'],
  ['input.txt output.txt', '1'],
  ['01 01.a', '01'],
  ['1.txt 1.ans', '1'],
  ['1.dat 1.sol', '1'],
  ['1.in 1.in.out', '1'],
  ['1.in.txt 1.out.txt', '1'],
  ['I.7 O.7', '7'],
  ['TASK.INP task.OUT', 'TASK'],
  ['task.in.1a task.out.1a', 'task.1a'],
  ['task.a.in task.a.out', 'task.a'],
  ['berlin52.tsp berlin52.opt.tour', 'berlin52'],
  ['answer1.in answer1.ans', 'answer1'],
  ['out_of_range_input.txt out_of_range_output.txt', 'out_of_range'],
  ['tests/1.in jury/1.out', '1'],
  ['output-only/1.txt output-only/1.ans', '1'],
  ['été(2).in été(2).out', 'ete_2'],
  ['sample_mean.in sample_mean.out', 'sample_mean'],
  ['a_example.in a_example.out', 'a_example'],
])('%s are the input and answer of the secret test case %s', (paths, name) => {
  expect(read(paths)).toBe(`secret:${name} answer:${name}`);
});

it.each([
  ['x_sample_input.txt x_sample_output.txt', 'x_sample'],
  ['empat_sample_1.in empat_sample_1.out', 'empat_sample_1'],
  ['level1_0_example.in level1_0_example.out', 'level1_0_example'],
  ['sample_ts1_input.txt sample_ts1_output.txt', 'sample_ts1'],
  ['sample_input_2.txt sample_output_2.txt', 'sample_2'],
  ['task.dummy.in.1 task.dummy.out.1', 'task.dummy.1'],
  ['examples/1.in examples/1.out', 'sample-1'],
  ['sample_inputs/1.txt sample_outputs/1.txt', 'sample-1'],
])('%s are the input and answer of the sample %s', (paths, name) => {
  expect(read(paths)).toBe(`sample:${name} answer:${name}`);
});

it.each([
  [
    'subtask1/01.in subtask1/01.out subtask2/01.in subtask2/01.out subtask2/02.in',
    'secret:subtask1-01 answer:subtask1-01 secret:subtask2-01 answer:subtask2-01 secret:subtask2-02',
  ],
  ['t/1/input.txt t/1/output.txt t/2/input.txt', 'secret:1 answer:1 secret:2'],
  ['data/sample/1.in data/secret/1.in data/secret/1.ans', 'sample:sample-1 secret:1 answer:1'],
  ['sample/1.in secret/1.ans', 'sample:sample-1 answer:1'],
  ['1.in statement.pdf solution.cpp README figure.png config.json', 'secret:1 - - - - -'],
  ['train.csv sample_submission.csv test.csv solution.csv', '- - secret:test answer:test'],
  ['in/0000.txt in/0001.txt', 'secret:0000 secret:0001'],
  ['kroA100.tsp kroB100.tsp', 'secret:kroA100 secret:kroB100'],
  ['test.csv', 'secret:test'],
])('%s is read as %s', (paths, reading) => expect(read(paths)).toBe(reading));

it.each([
  ['q1.txt r1.txt q2.txt r2.txt', '? ? ? ?'],
  ['vstup.txt vystup.txt', '? ?'],
  ['X_test.csv y_test.csv', '? ?'],
  ['data/1.txt ref/1.txt', '? ?'],
  ['input/q1.txt input/r1.txt', '? ?'],
  ['out/1.txt out/2.txt', '? ?'],
  ['1.in 1.gold', 'secret:1 ?'],
  ['1.in 1.in.ref', 'secret:1 ?'],
  ['input1.txt input1_ref.txt', 'secret:1 ?'],
  ['inputs/1.in answers/1.in', 'secret:1 ?'],
  ['input1.in output1.in', 'secret:input1 ?'],
])('what may be an answer in %s is left to the setter', (paths, reading) => expect(read(paths)).toBe(reading));

it('takes no answer for an input, whatever word marks it and wherever that stands', () => {
  const word = fc.stringMatching(/^[a-h]{2,6}$/);
  const places = fc.constantFrom('W#.txt', '#.W', 'W/#.txt', '#_W.txt', '#/W.txt', 'W_#.csv', 'W/#');
  fc.assert(
    fc.property(places, fc.oneof(word, fc.constantFrom('in', 'input')), word, (place, input, answer) => {
      fc.pre(input !== answer);
      const pathsOf = (mark) => ['1', '2'].map((number) => place.replace('W', mark).replace('#', number));
      const roles = pairFiles([...pathsOf(answer), ...pathsOf(input)]).map(({ role }) => role);
      expect(roles.slice(0, 2).filter((role) => role === 'secret' || role === 'sample')).toEqual([]);
    }),
  );
});

it('an input keeps its own name only where that says more than NAME.in', () => {
  const paths = ['d/test.csv', 'berlin52.tsp', 'b_read_on.txt', 'in1.txt', 'in/1.txt', 'task.in.1', 'a.in.txt', '01'];
  expect(paths.map(downloadName).filter(Boolean)).toEqual(['test.csv', 'berlin52.tsp', 'b_read_on.txt']);
});

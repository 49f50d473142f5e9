import { describe, expect, it } from 'vitest';
import { Board } from '../../server/domain/standings/board.ts';
import { icpc, icpcCell } from '../../server/domain/standings/icpc.ts';
import { foldTries } from '../../server/domain/standings/tries.ts';

const VERDICTS = {
  A: 'accepted',
  W: 'wrong-answer',
  P: 'partial',
  F: 'presentation-error',
  J: 'judge-error',
  '?': null,
};

/** "1A 2W" is a submission with test case 1 accepted and 2 wrong; a trailing "r" marks a repeat. */
function kinds(submissions, { now = [1, 2], whenSent = now, required = [] } = {}) {
  const sent = submissions.map((text, index) => ({
    id: index,
    at: index,
    revisionId: 1,
    outputs: text
      .split(' ')
      .filter(Boolean)
      .map(([test, verdict, mark]) => ({
        testCaseId: Number(test),
        versionId: 1,
        verdict: VERDICTS[verdict],
        value: 0,
        repeated: mark === 'r',
      })),
  }));
  const facts = {
    secret: new Map(now.map((id) => [id, ''])),
    groups: [],
    secretIn: () => whenSent,
    requiredOfAll: new Map(required),
    hasInputSince: () => false,
  };
  return foldTries(sent.toReversed(), facts)
    .map(({ kind }) => kind)
    .join(' ');
}

describe('from results to tries', () => {
  it.each([
    ['outputs carry over', ['1A', '2A'], 'neutral solved'],
    ['wrong files together cost one', ['1W 2W', '1A 2A'], 'penalty solved'],
    ['and one by one the same', ['1W', '2W', '1W'], 'penalty neutral penalty'],
    ['partial costs as wrong does', ['1P'], 'penalty'],
    ['a worse upload after an accepted one is free', ['1A', '1W', '2A'], 'neutral neutral solved'],
    ['form, samples and repeats are free', ['1F', '', '1W', '1Wr'], 'neutral neutral penalty neutral'],
    ['our failure is pending, as is an unjudged one', ['1J 2A', '1?'], 'pending pending'],
    ['but excuses no wrong answer beside it', ['1J 2W'], 'penalty'],
    ['nothing counts after the solve', ['1A 2A', '1W', '1?'], 'solved neutral neutral'],
  ])('%s', (_rule, submissions, expected) => expect(kinds(submissions)).toBe(expected));

  it('a later test case is not required, unless of everybody', () => {
    expect(kinds(['1A 2A'], { now: [1, 2, 3], whenSent: [1, 2] })).toBe('solved');
    expect(kinds(['1A 2A'], { now: [1, 2, 3], whenSent: [1, 2], required: [[3, 1]] })).toBe('neutral');
    expect(kinds(['1A 2A'], { required: [[2, 2]] })).toBe('neutral');
  });

  it('a removed test case is neither required nor held against anybody', () => {
    expect(kinds(['2W', '1A'], { now: [1], whenSent: [1, 2] })).toBe('neutral solved');
  });

  it('replacing every test case neither gives a solve nor takes one', () => {
    expect(kinds(['1A', '2A'], { now: [3], whenSent: [1, 2] })).toBe('neutral solved');
  });
});

describe('ICPC ranking', () => {
  const cell = (seconds, rejected = 0) =>
    icpcCell([...Array(rejected).fill({ at: 0, kind: 'penalty' }), { at: seconds * 1000, kind: 'solved' }], 20);

  it('goes by solved, penalty in whole minutes, then the last solve, and skips ranks after a tie', () => {
    const board = new Board(icpc, 2);
    const teams = {
      late: [cell(60), cell(1800)],
      none: [icpcCell([{ at: 0, kind: 'penalty' }], 20), null],
      twin: [cell(659.99), cell(119, 1)],
      early: [cell(600), cell(60, 1)],
      one: [cell(59.99), null],
    };
    for (const [name, cells] of Object.entries(teams)) board.set({ username: name, name, affiliation: '' }, cells);
    expect(board.rows.map((row) => [board.rankOf(row), row.name, row.solved, row.penalty])).toEqual([
      [1, 'early', 2, 31],
      [1, 'twin', 2, 31],
      [3, 'late', 2, 31],
      [4, 'one', 1, 0],
      [5, 'none', 0, 0],
    ]);
  });

  it('does not settle the first solve while an earlier try is pending', () => {
    const board = new Board(icpc, 1);
    const set = (name, only) => board.set({ username: name, name, affiliation: '' }, [only]);
    set('ada', cell(90));
    set('bo', icpcCell([{ at: 1000, kind: 'pending' }], 20));
    expect(board.problemTotal(0)).toEqual({ solved: 1, tried: 2, firstSolvedAt: null });
    set('bo', icpcCell([{ at: 1000, kind: 'penalty' }], 20));
    expect(board.problemTotal(0).firstSolvedAt).toBe(90_000);
  });
});

import { expect, test } from 'vitest';
import { clockInWords } from '../../server/web/http/layout-view.ts';
import { attemptView } from '../../server/web/submissions/problem-notes-view.ts';
import { gainView, tallyOf } from '../../server/web/submissions/progress-view.ts';
import { uploadCell } from '../../server/web/submissions/test-table-view.ts';

test('the tally leaves out samples, and tells only what was sent while verdicts are withheld', () => {
  const tests = [
    { kind: 'sample', solved: true, latest: {} },
    { kind: 'secret', solved: true, latest: {} },
    { kind: 'secret', solved: false, latest: {} },
    { kind: 'secret', solved: false, latest: null },
  ];
  expect(`${tallyOf({ tests })}`).toBe('1 of 3 accepted.');
  expect(`${tallyOf({ tests, isOpenEnded: true })}`).toBe('1 of 3 valid.');
  expect(`${tallyOf({ tests, isWithheld: true })}`).toBe('2 of 3 sent.');
});

test('a gain is shown only where points or values are', () => {
  const state = { own: { gain: -2e6 }, rule: {} };
  expect(gainView(state)).toBeNull();
  expect(`${gainView({ ...state, showsBest: true }).words}`).toBe('Your latest ranked upload lost 2 points.');
});

test('an attempt that has expired is not shown as a failure while verdicts are withheld', () => {
  const attempt = { status: 'expired', rules: { seconds: 60 }, left: 1, barrier: null };
  expect(attemptView(attempt, false, '/p')).toMatchObject({ tone: 'bad', startAction: '/p/attempts' });
  expect(attemptView(attempt, true, '/p').tone).toBe('');
});

test('between attempts, only a sample has a form for its output', () => {
  const state = { attempt: { status: 'none' }, address: '/p', opened: { contest: { sourceRequired: true } } };
  expect(`${uploadCell(state, { kind: 'secret' }, true).words}`).toBe('Only during an attempt');
  const sample = uploadCell(state, { kind: 'sample', remaining: null }, true);
  expect(sample).toMatchObject({ kind: 'form', asksForSource: false, isTyped: false });
});

test('the clock of a contestant who never started counts down to the end of the contest', () => {
  const frame = { contest: { endAt: 60_000 }, phase: 'running', window: { opensAt: Infinity, dueAt: Infinity } };
  expect(`${clockInWords(frame, 0)}`).toBe('Your clock has not started. The contest ends in 0:01:00');
  expect(`${clockInWords(frame, 60_000)}`).toBe('Ended');
});

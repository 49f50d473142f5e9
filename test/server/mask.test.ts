import { expect, test } from 'vitest';
import { verbatim } from '../../common/words/phrases.ts';
import { maskedFeedback, maskedResult, maskedSummary, maskFor } from '../../server/domain/standings/mask.ts';

const contest = { startAt: 1000, freezeAt: 5000, thawedAt: null, feedback: 'line' };
const difference = { line: 2, column: 1, outputLine: 'mine', summary: verbatim('Line 2.'), rows: ['answer'] };
const wrong = { verdict: 'wrong-answer', value: 3, finalValue: 3, textDigest: 'digest' };
const found = { message: verbatim('Wrong.'), adminMessage: 'details', difference };

test.each([
  ['public', 4999, ['wrong-answer', 'digest', 'Wrong.']],
  ['public', 5000, []],
  ['owner', 5000, ['wrong-answer', 'digest', 'Wrong.', 'Line 2.', 'mine']],
  ['staff', 5000, ['wrong-answer', 'digest', 'Wrong.', 'Line 2.', 'mine', '"answer"', 'details']],
])('%s, of a result sent at %i', (viewer, sentAt, shown) => {
  const mask = maskFor(contest, viewer);
  const output = { ...wrong, submittedAt: sentAt, isAnswerPublic: 0 };
  const result = { ...maskedResult(mask, output), ...maskedFeedback(mask, output, found) };
  const parts = ['wrong-answer', 'digest', 'Wrong.', 'Line 2.', 'mine', '"answer"', 'details'];
  expect(parts.filter((part) => JSON.stringify(result).includes(part))).toEqual(shown);
  expect([result.value, result.finalValue]).toEqual([shown.length > 0 ? 3 : 0, viewer === 'staff' ? 3 : null]);
  expect(maskedSummary(mask, sentAt, { verdict: 'wrong-answer', accepted: 1 }).verdict).toBe(shown[0] ?? null);
});

test("a sample shows its answer, but not a judge error's details", () => {
  const ofSample = (verdict) =>
    maskedFeedback(maskFor(contest, 'owner'), { submittedAt: 0, isAnswerPublic: 1, verdict }, found);
  expect(ofSample('wrong-answer')).toMatchObject({ rows: ['answer'], adminMessage: 'details' });
  expect(ofSample('judge-error').adminMessage).toBe('');
});

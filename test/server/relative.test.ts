import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { POINT } from '../../common/verdict.ts';
import { Board } from '../../server/domain/standings/board.ts';
import { relative } from '../../server/domain/standings/relative.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { makeValuedProblem, ownTests, scoresOn } from '../support/values.ts';

const site = await judgeForFile();
const { admin, stranger, iso } = site;
const [ada, bo, cy] = await Promise.all(['ada', 'bo', 'cy'].map((name) => admin.newContestant(name)));
await makeValuedProblem(site, 'low', 'min', { a: 'A', b: { input: 'B', target: '50' } });

describe('a relative contest', async () => {
  await site.newContest('cup', ['low'], { rule: 'relative', freeze: iso(60) });
  const BEFORE_THE_FREEZE = ['1 ada 150', '2 bo 50'];

  it('measures each value against the best, or the target', async () => {
    await ada.submit('cup/low', { a: '10', b: '100' });
    await bo.submit('cup/low', { a: '20', b: 'bad' });
    expect(await scoresOn(stranger, 'cup')).toEqual(BEFORE_THE_FREEZE);
    expect(await ownTests(bo, 'cup/low')).toEqual(['20 of 10: 50', 'null of 50: 0']);
    expect((await stranger.get('/contests/cup/scoreboard/low')).text).toMatch(/best 10<.*target 50</s);
  });

  it('is not moved by an admin, nor by somebody who is hidden', async () => {
    await admin.submit('cup/low', { a: '1' });
    await cy.submit('cup/low', { a: '5' });
    expect(await scoresOn(stranger, 'cup')).toEqual(['1 ada 100', '2 cy 100', '3 bo 25']);
    await admin.api('PUT', '/contests/cup/contestants/cy', { hidden: true });
    expect(await scoresOn(stranger, 'cup')).toEqual(BEFORE_THE_FREEZE);
    expect(await ownTests(cy, 'cup/low')).toEqual(['5 of 5: 100', 'null of 50: 0']);
  });

  it('shows a frozen best to its sender and to staff alone', async () => {
    site.advance(61 * MINUTE);
    await bo.submit('cup/low', { a: '0' });
    expect(await scoresOn(stranger, 'cup')).toEqual(BEFORE_THE_FREEZE);
    expect((await ownTests(ada, 'cup/low'))[0]).toBe('10 of 10: 100');
    expect((await ownTests(bo, 'cup/low'))[0]).toBe('0 of 0: 100');
    expect((await ada.get('/contests/cup/scoreboard/low')).text).toContain('best 10<');
    expect(await scoresOn(admin, 'cup')).toEqual(['1 bo 100', '2 ada 50']);
  });

  it('nor by practice', async () => {
    site.advance(300 * MINUTE);
    await admin.api('PATCH', '/contests/cup/results', { thawed: true, practiceAllowed: true });
    await bo.submit('cup/low', { b: '1' });
    expect(await scoresOn(stranger, 'cup')).toEqual(['1 bo 100', '2 ada 50']);
  });
});

it('is refused with personal inputs, whichever comes first', async () => {
  const fields = { slug: 'own', name: 'Own', start: iso(60), end: iso(90), problems: [], personalInputs: true };
  const refusal = { error: { message: expect.stringContaining('personal inputs') } };
  expect((await admin.api('POST', '/contests', { ...fields, rule: 'relative' })).body).toMatchObject(refusal);
  await site.newContest('own', [], { rule: 'relative', start: iso(60) });
  expect((await admin.api('PATCH', '/contests/own', { personalInputs: true })).body).toMatchObject(refusal);
});

it('the kept board equals a plain recomputation', () => {
  const TESTS = [1, 2, 3];
  const PEOPLE = ['a', 'b', 'c', 'd'];
  const value = fc.oneof(fc.nat(9), fc.constantFrom(1e15, 1e-9));
  const settings = fc.record({
    objective: fc.constantFrom('min', 'max'),
    counts: fc.constantFrom('best', 'last'),
    weight: fc.constantFrom(1, 2.5),
    target: fc.option(value),
  });
  const step = fc.record({
    who: fc.constantFrom(...PEOPLE),
    testCaseId: fc.constantFrom(...TESTS),
    value,
    verdict: fc.constantFrom('accepted', 'accepted', 'wrong-answer', null),
    isHidden: fc.constantFrom(false, false, false, true),
  });
  const property = ({ target, ...given }, steps) => {
    const tests = TESTS.map((id) => ({ id, versionId: 1, target: id === 1 ? target : null }));
    const secret = new Map(TESTS.map((id) => [id, '']));
    const facts = { ...given, tests, secret, secretIn: () => TESTS, requiredOfAll: new Map() };
    const board = new Board(relative, 1);
    const sent = [];
    const shown = new Set();
    const better = (values) => Math[given.objective](...values);
    for (const [id, { who, isHidden, ...output }] of steps.entries()) {
      sent.push({ who, id, at: id, revisionId: 1, attempt: null, outputs: [{ ...output, versionId: 1, score: 0 }] });
      const own = sent.filter((one) => one.who === who);
      if (isHidden) board.delete(who);
      else board.set({ username: who, name: who, affiliation: '' }, [relative.cell(own, facts)]);
      shown[isHidden ? 'delete' : 'add'](who);

      const standing = (person, test) => {
        const outputs = sent.filter((one) => one.who === person).flatMap((one) => one.outputs);
        const valid = outputs.flatMap((one) =>
          one.testCaseId === test && one.verdict === 'accepted' ? one.value : [],
        );
        return given.counts === 'last' || valid.length === 0 ? valid.slice(-1) : [better(valid)];
      };
      const share = (person, { id: test, target }) => {
        const [own] = standing(person, test);
        const best = better([
          ...[...shown].flatMap((other) => standing(other, test)),
          ...(target === null ? [] : [target]),
        ]);
        return own === undefined ? 0 : own === best ? 1 : Math.min(own, best) / Math.max(own, best);
      };
      expect(board.rows.map(({ username }) => username).sort()).toEqual([...shown].sort());
      for (const [place, { username, score }] of board.rows.entries()) {
        const plain = tests.reduce((sum, test) => sum + 100 * given.weight * share(username, test), 0);
        expect(score / POINT).toBeCloseTo(plain, 5);
        expect(score).toBeLessThanOrEqual(board.rows[place - 1]?.score ?? score);
      }
    }
  };
  fc.assert(fc.property(settings, fc.array(step, { maxLength: 25, size: 'max' }), property), {
    seed: 16,
    numRuns: 150,
  });
});

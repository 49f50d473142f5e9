import { describe, expect, it } from 'vitest';
import { suggestedTop, switchesOf } from '../../server/web/exports/results-view.ts';
import { inputsView } from '../../server/web/inputs/inputs-view.ts';

describe('the page of personal inputs', () => {
  const pool = { test: 'n', wanted: 10, spare: 4, given: 0, failed: 0, preparing: 0, bytes: 100, ms: 50 };
  const measured = { inputs: 6, seconds: 1, bytes: 600 };
  const unmeasured = { inputs: 6, seconds: null, bytes: null };
  const progress = (pools, remaining) => ({ problems: [{ attempts: null, shared: [], pools }], remaining });

  it.each([
    ['nothing without a generator', [], measured, null, 'no-generator'],
    ['to measure first', [pool], unmeasured, 'measure', 'unmeasured'],
    ['nothing while it measures', [{ ...pool, preparing: 1 }], unmeasured, null, 'measuring'],
    ['to turn them on once measured', [pool], measured, 'turn-on', 'measured'],
  ])('offers %s', (_, pools, remaining, offer, state) => {
    expect(inputsView(progress(pools, remaining), false, 'running').personal).toMatchObject({
      offer,
      estimate: { state },
    });
  });

  it('keeps refreshing while inputs are missing, until the contest is over', () => {
    const running = inputsView(progress([pool], measured), true, 'running');
    expect(running).toMatchObject({ busy: true, personal: { offer: 'turn-off', progress: { ready: 4, wanted: 10 } } });
    expect(inputsView(progress([pool], measured), true, 'over').busy).toBe(false);
  });
});

describe('the page of results', () => {
  const contest = { thawedAt: null, freezeAt: 1, answersPublished: true, practiceAllowed: false };

  it('offers the opposite of each switch, and the release only when it is due', () => {
    const sent = (mayRelease) => switchesOf(contest, mayRelease, false).map(({ name, value }) => `${name}=${value}`);
    expect(sent(true)).toEqual(['thawed=yes', 'answersPublished=no', 'practiceAllowed=yes']);
    expect(sent(false)).toEqual(['answersPublished=no', 'practiceAllowed=yes']);
  });

  it('starts the reveal low enough for every medal, within its limit', () => {
    expect([{}, { gold: 30, bronze: 40 }, { silver: 900 }].map(suggestedTop)).toEqual([50, 70, 500]);
  });
});

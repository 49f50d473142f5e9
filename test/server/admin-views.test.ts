import { describe, expect, it } from 'vitest';
import { POINT } from '../../common/verdict.ts';
import { worthOf } from '../../server/web/authoring/problem-view.ts';
import { firstStepsView } from '../../server/web/operations/overview-view.ts';
import { rejudgeOffer } from '../../server/web/rejudging/draft-view.ts';
import { problemPage } from '../../server/web/rejudging/heading-view.ts';

describe("the view models of admins' pages", () => {
  it.each([
    [{}, 'try'],
    [{ tried: true }, 'create'],
    [{ tried: true, unfinished: 'sum' }, 'write'],
    [{ contest: 'cup', unfinished: 'sum' }, 'open'],
    [{ contest: 'cup', isPrivate: false }, 'invite'],
    [{ contest: 'cup', isPrivate: false, contestants: true }, 'run'],
  ])('after %j, the next first step is %s', (done, next) => {
    const fresh = { tried: false, unfinished: null, ownProblem: false, contest: null, contestants: false };
    const { steps } = firstStepsView({ ...fresh, isPrivate: true, ...done });
    expect(steps.filter(({ isNext }) => isNext).map(({ name }) => name)).toEqual([next]);
  });

  it.each([
    [null, { maxScore: 3 * POINT, group: 'easy' }, ['3', 'group easy']],
    [null, {}, ['unbounded']],
    ['min', {}, ['none']],
    ['min', { target: 7 }, ['7', '100 points']],
    ['max', { target: 7 }, ['7']],
  ])('with the objective %s, a test case of %j is worth %j', (objective, settings, shown) => {
    const { amount, notes } = worthOf({ group: '', maxScore: null, target: null, ...settings }, objective);
    expect([amount, ...notes].map(String)).toEqual(shown);
  });

  it('offers a rejudge only if there is a submission, or a contest to bring up to date', () => {
    expect(rejudgeOffer(2, [])).toMatchObject({ label: 'Judge 2 submissions again', isDisabled: false });
    expect(rejudgeOffer(0, ['Cup'])).toMatchObject({ label: 'Preview bringing them up to date', isDisabled: false });
    expect(rejudgeOffer(0, []).isDisabled).toBe(true);
  });

  it.each([
    ['preparing', false, true, '', 'Details, or stop it'],
    ['judging', true, true, 'warn', 'Open the draft'],
    ['failed', true, false, 'bad', 'Open the draft'],
    ['ready', true, false, 'warn', 'Preview and apply'],
  ])('shows a draft that is %s', (state, isKept, busy, tone, link) => {
    expect(problemPage({ slug: 'sum' }, { state, isKept })).toMatchObject({
      busy,
      heading: { draftBar: { tone, link } },
    });
  });

  it("leaves the draft bar off the draft's own page only, whatever the problem is called", () => {
    expect(problemPage({ slug: 'rejudge' }, null).heading.showsDraftBar).toBe(true);
    expect(problemPage({ slug: 'sum' }, null, '/rejudge').heading.showsDraftBar).toBe(false);
  });
});

import { describe, expect, it, vi } from 'vitest';
import { matcherFor } from '../../common/match-names.ts';

const match = matcherFor(['cmyk', 'small', 'small-2', '1', '2', '10', 'g1-03', 'g2-03', 'out']);

describe('matching a file to its test case', () => {
  it.each([
    ['cmyk.txt', 'cmyk'],
    ['CMYK.out', 'cmyk'],
    ['cmyk.out.txt', 'cmyk'],
    ['output_cmyk.txt', 'cmyk'],
    ['cmyk (1).out', 'cmyk'],
    ['cmyk - Copy (2).out', 'cmyk'],
    ['cmyk copy 2.txt', 'cmyk'],
    ['cmyk.in.out', 'cmyk'],
    ['cmyk_output.txt', 'cmyk'],
    ['C:\\Users\\Zoë\\cmyk.out', 'cmyk'],
    ['cmyk/output.txt', 'cmyk'],
    ['colours-cmyk-v2.out', 'cmyk'],
    ['my_small-2_final.txt', 'small-2'],
    ['small (2).out', 'small'],
    ['1.out', '1'],
    ['10.out', '10'],
    ['output_002.txt', '2'],
    ['output10.txt', '10'],
    ['test2.out', '2'],
    ['g2/03.out', 'g2-03'],
    ['out.txt', 'out'],
    ['c.txt.out', 'cmyk'],
    ['output_cm.txt', 'cmyk'],
  ])('%s is for %s', (file, test) => expect(match(file)).toEqual([test]));

  it.each(['answers.txt', 'prob2.out', 'smaller.out', '100.out', '03.out', ''])('"%s" is for none', (file) =>
    expect(match(file)).toEqual([]),
  );

  it("looks up no more runs of a name's words than could be a test case's", () => {
    const lookups = vi.spyOn(Map.prototype, 'get');
    const found = match(`${'1a'.repeat(121)}x.out`);
    const { length } = lookups.mock.calls;
    lookups.mockRestore();
    expect(found).toEqual(['1']);
    expect(length).toBeLessThan(10 * 247);
  });

  it('takes any name where there is one test case, but for an input or a program', () =>
    expect(['submission (3).csv', 'test.in', 'solve.py'].map(matcherFor(['test']))).toEqual([['test'], ['test'], []]));

  it('names both where it could be either', () => expect(match('cmyk-small.out')).toEqual(['cmyk', 'small']));
});

import { expect, it } from 'vitest';
import { NameMatcher } from '../../server/domain/operations/name-matcher.ts';

/** The text with whole names in square brackets, and likely parts in round ones. */
function marked(kind, name, text) {
  return new NameMatcher([{ kind, text: name }]).find(text).reduceRight((result, { start, end, isWhole }) => {
    const [open, close] = isWhole ? '[]' : '()';
    return result.slice(0, start) + open + result.slice(start, end) + close + result.slice(end);
  }, text);
}

it.each([
  ['name', 'Novak, Marta', 'Ask [Marta Novak], or [NOVAK, marta].'],
  ['name', 'Marta Novak', '[Novák Marta]’s pen, [Marta\u00a0Novak] and [Marta Nova\u0301k]'],
  ['name', 'Marta Novak', 'Thanks, (Marta). (Novak) Djokovic, (Novakova) and #(MartaNovak), but no smart supernova'],
  ['name', 'Marta Anna Novak', '(Marta Novak) won'],
  ['name', 'J. R. O’Neil-Díaz', "[J. R. O'Neil Diaz], and not J. or R."],
  ['name', '王小明', '请[王小明]同学和[王 小明]，还有(小明)、(王)老师'],
  ['name', '小明 王', '[王小明]来了'],
  ['name', '山田太郎', '[山田 太郎]さんと(太郎)くん'],
  ['name', '김민수', '[김민수]는 (민수)가'],
  ['name', 'สมชาย ใจดี', 'คุณ[สมชาย ใจดี]ครับ (สมชาย)มา'],
  ['name', 'Марта Новак', '[новак марта] и (Марте)'],
  ['name', 'محمد علي', '[مُحَمَّد علي] ثم (ومحمد)'],
  ['name', 'राम शर्मा', '[शर्मा राम] और रमा'],
  ['name', 'Sukarno', '[Sukarno] and (sukarno)'],
  ['name', 'Will', '(Will) there be more?'],
  ['name', 'contest', 'The (contest) starts'],
  ['name', '.*', 'Nothing .* here'],
  ['identifier', 'ada.lee', '[Ada.Lee], but (ada.lee).2 and (ada lee)'],
  ['identifier', 'mn@example.org', 'Write to [mn@example.org]. For example, now'],
  ['identifier', '101', 'Room 101'],
  ['identifier', '4471902', 'Student [4471902], not 44719021'],
  ['team', 'The Quokkas', 'The winners are [the Quokkas]'],
])('finds the %s %s in: %s', (kind, name, expected) => {
  expect(marked(kind, name, expected.replace(/[[\]()]/g, ''))).toBe(expected);
});

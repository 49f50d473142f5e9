import { expect, it } from 'vitest';
import { catalogueFaults } from '../../scripts/catalogue-faults.js';

const TRIES = '<a>{name}</a> has {tries, plural, one {# try} other {# tries}}';

it.each([
  ['de', '<a>{name}</a>: {tries, plural, one {# Versuch} other {# Versuche}}', null],
  ['ja', '<a>{name}</a>: {tries, number} 回', null],
  ['de', undefined, 'is missing'],
  ['de', '<a>{Name}</a>: {tries}', 'where <a> {name} {tries} belongs'],
  ['de', '{name}: {tries}', 'where <a> {name} {tries} belongs'],
  ['ru', '<a>{name}</a>: {tries, plural, one {#} other {#}}', 'lacks the plural form "many"'],
  ['de', '<a>{name}</a>: {tries, plural, one {#}', 'cannot be read'],
])('in %s, %s', (code, wording, fault) => {
  expect(catalogueFaults(code, { [TRIES]: wording }, [TRIES])).toEqual(fault ? [expect.stringContaining(fault)] : []);
});

it('names a message that the source no longer has', () =>
  expect(catalogueFaults('de', { Gone: 'Weg' }, [])).toEqual(['"Gone" is no longer used.']));

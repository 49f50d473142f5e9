import { createHmac } from 'node:crypto';
import { type App, perApp } from '../../base/app.ts';
import { siteSetting } from '../../base/database/site-settings.ts';
import type { Contestant } from '../contests/contestants.ts';

const COLOURS =
  'Amber Blue Bronze Coral Crimson Golden Green Grey Indigo Ivory Jade Lilac Olive Scarlet Silver Teal'.split(' ');
const ANIMALS = 'Badger Bison Crane Dolphin Falcon Fox Gecko Heron Ibex Lynx Marten Otter Owl Panda Wolf Yak'.split(
  ' ',
);

const keyOf = perApp(({ db }) => siteSetting(db, 'installation') ?? '');

/** An alias reveals nothing of the account, and differs from contest to contest. */
export function aliasOf(
  app: App,
  contestId: number,
  founderId: number,
): Pick<Contestant, 'username' | 'name' | 'affiliation'> {
  const dice = createHmac('sha256', keyOf(app)).update(`alias ${contestId} ${founderId}`).digest();
  const pick = (words: string[], place: number): string => words[dice.readUInt8(place) % words.length] as string;
  return {
    username: `alias-${dice.toString('hex', 0, 8)}`,
    name: `${pick(COLOURS, 8)} ${pick(ANIMALS, 9)} ${dice.readUInt16LE(10) % 1000}`,
    affiliation: '',
  };
}

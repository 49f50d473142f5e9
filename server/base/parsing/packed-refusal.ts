// A refusal as plain data, which can pass between processes and still be put into its reader's language.

import { number } from '../../../common/words/quantities.ts';
import {
  inEnglishOr,
  joined,
  listed,
  own,
  type Recipe,
  say,
  type Text,
  Translatable,
} from '../../../common/words/say.ts';
import { Refusal } from '../refusal.ts';

const MAKERS: Record<Recipe[0], (...given: never[]) => Text> = { say, own, joined, listed, inEnglishOr, number };

type Packed =
  { maker: Recipe[0]; given: Packed[] } | { list: Packed[] } | { record: [string, Packed][] } | { plain: unknown };

export interface PackedRefusal {
  status: number;
  code: string;
  words: Packed;
  fields: Packed;
}

function pack(value: unknown): Packed {
  if (value instanceof Translatable) {
    if (!value.recipe) return { plain: `${value}` };
    const [maker, ...given] = value.recipe;
    return { maker, given: given.map(pack) };
  }
  if (Array.isArray(value)) return { list: value.map(pack) };
  if (typeof value !== 'object' || value === null) return { plain: value };
  return { record: Object.entries(value).map(([name, one]) => [name, pack(one)]) };
}

function unpack(packed: Packed): unknown {
  if ('maker' in packed) return MAKERS[packed.maker](...(packed.given.map(unpack) as never[]));
  if ('list' in packed) return packed.list.map(unpack);
  return 'plain' in packed ? packed.plain : Object.fromEntries(packed.record.map(([name, one]) => [name, unpack(one)]));
}

export const packRefusal = ({ status, code, words, fields }: Refusal): PackedRefusal => ({
  status,
  code,
  words: pack(words),
  fields: pack(fields),
});

export const unpackRefusal = ({ status, code, words, fields }: PackedRefusal): Refusal =>
  Object.assign(new Refusal(status, code, unpack(words) as Text), { fields: unpack(fields) });

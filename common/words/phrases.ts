// What the judge says to people is stored as codes with parameters, and put into words when it is shown.
// Stored data holds these codes, so none is ever renamed or removed.

import { DIFFERENCE_PHRASES } from './difference-phrases.ts';
import { NOTICE_PHRASES } from './notice-phrases.ts';
import { joined, type Text } from './say.ts';
import { TABLE_PHRASES } from './table-phrases.ts';
import { VERDICT_PHRASES } from './verdict-phrases.ts';

const PHRASES = {
  /** A person's or a checker's own words, and the judge's from data of format 1. */
  text: ({ text }: { text: string }) => text,
  ...VERDICT_PHRASES,
  ...DIFFERENCE_PHRASES,
  ...TABLE_PHRASES,
  ...NOTICE_PHRASES,
};

type Table = typeof PHRASES;
type ParametersOf<Wording> = Wording extends (parameters: infer Given) => Text ? Given : never;

export type StoredText = { [Code in keyof Table]: { code: Code } & ParametersOf<Table[Code]> }[keyof Table];

export const verbatim = (text: string): StoredText[] => (text ? [{ code: 'text', text }] : []);

export const phrased = (phrases: StoredText[]): Text =>
  joined(phrases.map((phrase) => (PHRASES[phrase.code] as (parameters: StoredText) => Text)(phrase)));

/** Stored phrases as English text. */
export const inWords = (phrases: StoredText[]): string => `${phrased(phrases)}`;

// Finds a person's names in a text: whole, with their words in any order, or by one part.

import { appendTo } from '../../../common/maps.ts';
import { caseless, folded } from '../../base/plain-text.ts';

/** Scripts in which no space need set a name apart, so that each character is a token. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]`;
const TOKEN = new RegExp(
  String.raw`((?=\p{L})${UNSPACED}[\p{M}\u1160-\u11ff\uff9e\uff9f]*)|(?:(?!${UNSPACED})[\p{L}\p{N}][\p{M}\u00ad\u200c\u200d]*)+`,
  'gu',
);
/** In other scripts a mark is a vowel or a tone, and makes another name. */
const HAS_OPTIONAL_MARKS = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}\d]/u;
/** These scripts join "and", "to" or "the" to the front of a name. */
const TAKES_PREFIXES = /^[\p{sc=Arabic}\p{sc=Hebrew}]/u;
const FAMILY_NAME_FIRST = /^[\p{sc=Han}\p{sc=Hangul}]{2,5}$/u;
/** The Chinese and Japanese commas are not among these, as they part one person from the next. */
const BETWEEN_WORDS = /^(?:[\s\p{Cf}\p{Pd},،·・'’_]{0,4}|\.)$/u;
/** A longer username or address, such as ada.lee, continues past these characters. */
const GOES_BACK = /[\p{L}\p{N}][.@_-]$/u;
const GOES_ON = /^[.@_-][\p{L}\p{N}]/u;
/** Numbers of up to three digits, and years, are too common to identify anybody. */
const COMMON_NUMBER = /^(\d{0,3}|20[2-9]\d)$/;
const MIN_STEM = 4;
const MAX_ENDING = 3;
const MAX_PREFIX = 2;
/** A shorter word, such as Max or Will, often means something else. */
const MIN_LONE_NAME = 6;

/** A person's name; a username, id or address; or the name of a team in which they were alone. */
export interface Name {
  kind: 'name' | 'identifier' | 'team';
  text: string;
}

export interface Match {
  start: number;
  end: number;
  /** The match can hardly mean anything but the name. */
  isWhole: boolean;
}

interface Token {
  key: string;
  start: number;
  end: number;
  isUnspaced: boolean;
  /** What lies between it and the token before. */
  gap: string;
}

function tokensOf(text: string): Token[] {
  let end = 0;
  return [...text.matchAll(TOKEN)].map(({ index: start, 0: token, 1: unspaced }) => {
    const gap = text.slice(end, start);
    end = start + token.length;
    const key = HAS_OPTIONAL_MARKS.test(token) ? folded(token).replace(/\p{Cf}/gu, '') : caseless(token);
    return { key, start, end, isUnspaced: unspaced !== undefined, gap };
  });
}

/** The words, each as its tokens' keys. Adjacent characters of an unspaced script are one word. */
function wordsOf(tokens: Token[]): string[][] {
  const words: string[][] = [];
  for (const [index, { key, isUnspaced, gap }] of tokens.entries()) {
    if (isUnspaced && gap === '' && tokens[index - 1]?.isUnspaced) words.at(-1)?.push(key);
    else words.push([key]);
  }
  return words;
}

/** The ways to part a name into words. 王小明 may also be written 王 小明, and 山田太郎 as 太郎 山田. */
function partingsOf(words: string[][]): string[][][] {
  const [only = []] = words;
  if (words.length > 1 || !FAMILY_NAME_FIRST.test(only.join(''))) return [words];
  const cuts = only.length > 3 ? [1, 2] : [1];
  return [words, ...cuts.map((cut) => [only.slice(0, cut), only.slice(cut)])];
}

interface Pattern {
  words: string[][];
  isOrdered: boolean;
  /** The punctuation that the name itself has between its words. */
  gaps: Set<string>;
  isWhole(text: string, start: number, end: number): boolean;
}

function isWholeAs({ kind, text: name }: Name): Pattern['isWhole'] {
  const isLoneWord = /^[\p{L}\p{M}]+$/u.test(name) && tokensOf(name).length === 1;
  return (text, start, end) => {
    const found = text.slice(start, end);
    if (isLoneWord)
      return kind === 'name' && found === name && name.length >= MIN_LONE_NAME && name !== name.toLowerCase();
    if (kind !== 'identifier') return true;
    const isCutOut =
      GOES_BACK.test(text.slice(Math.max(0, start - 2), start)) || GOES_ON.test(text.slice(end, end + 2));
    return !isCutOut && caseless(found) === caseless(name);
  };
}

/** The index after the last token, if all of a pattern's words follow from `first` on. Otherwise 0. */
function endOfPattern({ words, isOrdered, gaps }: Pattern, tokens: Token[], first: number): number {
  const isUsed: boolean[] = [];
  let at = first;
  let firstUnused = 0;
  const isAt = (key: string, index: number): boolean =>
    tokens[at + index]?.key === key && (index === 0 || tokens[at + index]?.gap === '');
  while (firstUnused < words.length) {
    const gap = tokens[at]?.gap ?? '';
    if (at > first && !gaps.has(gap) && !BETWEEN_WORDS.test(gap)) return 0;
    let index = firstUnused;
    while (isUsed[index] || !words[index]?.every(isAt)) if (isOrdered || ++index === words.length) return 0;
    isUsed[index] = true;
    at += words[index]?.length ?? 0;
    while (isUsed[firstUnused]) firstUnused++;
  }
  return at;
}

export class NameMatcher {
  /** The patterns, by the key of each token that they may begin with. */
  private readonly patterns = new Map<string, Pattern[]>();
  /** Parts that a language may inflect: Novak in Novakova, and Mart of Marta in Marti. */
  private readonly stems = new Set<string>();
  private readonly parts = new Set<string>();
  private readonly afterPrefixes = new Set<string>();

  constructor(names: Name[]) {
    for (const name of names) if (!COMMON_NUMBER.test(name.text)) this.addName(name);
  }

  /** The matches, in order. Adjacent parts of a name are one match. */
  find(text: string): Match[] {
    const tokens = tokensOf(text);
    const matches = [] as Match[];
    for (let at = 0; at < tokens.length; at++) {
      const { key, start, end, gap } = tokens[at] as Token;
      let best = this.isInflected(key) ? { start, end, isWhole: false, next: at + 1 } : null;
      for (const pattern of this.patterns.get(key) ?? []) {
        const next = endOfPattern(pattern, tokens, at);
        if (next === 0) continue;
        const { end } = tokens[next - 1] as Token;
        const isWhole = pattern.isWhole(text, start, end);
        if (!best || (isWhole === best.isWhole ? end > best.end : isWhole)) best = { start, end, isWhole, next };
      }
      if (!best) continue;
      const last = matches.at(-1);
      const followsPart = last?.isWhole === false && last.end === start - gap.length && BETWEEN_WORDS.test(gap);
      if (followsPart && !best.isWhole) last.end = best.end;
      else matches.push({ start, end: best.end, isWhole: best.isWhole });
      at = best.next - 1;
    }
    return matches;
  }

  private addName(name: Name): void {
    const tokens = tokensOf(name.text);
    const gaps = new Set(tokens.slice(1).map(({ gap }) => gap));
    const words = wordsOf(tokens);
    const partings = name.kind === 'name' ? partingsOf(words) : [words];
    for (const parting of partings) {
      // Two characters the other way round are mostly some other word.
      const isOrdered = name.kind !== 'name' || (parting !== words && tokens.length < 3);
      this.add({ words: parting, isOrdered, gaps, isWhole: isWholeAs(name) });
    }
    if (name.kind === 'name') {
      for (const word of partings.flat()) this.addPart(word, 2);
      // The words may be run together, as in a username or a hashtag.
      for (const order of words.length > 1 ? [words, words.toReversed()] : []) this.addPart([order.flat().join('')], 2);
    } else if (name.kind === 'identifier') {
      for (const word of wordsOf(tokensOf(name.text.replace(/@.*/, '')))) this.addPart(word, MIN_STEM);
    }
  }

  private addPart(word: string[], minLength: number): void {
    const key = word.join('');
    if (COMMON_NUMBER.test(key) || (key.length < minLength && !tokensOf(key)[0]?.isUnspaced)) return;
    if (this.parts.has(word.join(' '))) return;
    this.parts.add(word.join(' '));
    this.add({ words: [word], isOrdered: true, gaps: new Set(), isWhole: () => false });
    if (word.length > 1 || /\d/.test(key)) return;
    if (key.length >= MIN_STEM) this.stems.add(key.length > MIN_STEM ? key.replace(/[aeoаяйь]$/, '') : key);
    if (TAKES_PREFIXES.test(key)) this.afterPrefixes.add(key);
  }

  private add(pattern: Pattern): void {
    const openings = pattern.isOrdered ? pattern.words.slice(0, 1) : pattern.words;
    for (const key of new Set(openings.map(([first = '']) => first))) appendTo(this.patterns, key, pattern);
  }

  private isInflected(key: string): boolean {
    for (let cut = 1; cut <= MAX_ENDING; cut++) {
      if (this.stems.has(key.slice(0, -cut))) return true;
      if (cut <= MAX_PREFIX && this.afterPrefixes.has(key.slice(cut))) return true;
    }
    return false;
  }
}

// Spells a name in a to z, for making an address or a username of it. The aim is that its owner recognises it, so no
// one standard of romanisation is followed. Scripts that would need a dictionary, such as Chinese, are left out.

import { folded } from './plain-text.ts';

/** Each entry is one letter and then its spelling, which may be empty. */
const LETTERS = `æae œoe øo łl đd ðd þth
  аa бb вv гg дd еe жzh зz иi йy кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch ъ ыy ь эe юyu яya
  єye іi їyi ґg ђdj јj љlj њnj ћc џdz ѕdz әa ғg қq ңng өo ұu үu һh
  αa βv γg δd εe ζz ηi θth ιi κk λl μm νn ξx οo πp ρr σs τt υy φf χch ψps ωo
  اa بb تt ثth جj حh خkh دd ذdh رr زz سs شsh صs ضd طt ظz عa غgh فf قq كk لl مm نn هh وw يy ىa ةa ء ـ پp چch ژzh کk گg یy
  あa いi うu えe おo かka きki くku けke こko がga ぎgi ぐgu げge ごgo さsa しshi すsu せse そso ざza じji ずzu ぜze ぞzo
  たta ちchi つtsu てte とto だda ぢji づzu でde どdo なna にni ぬnu ねne のno はha ひhi ふfu へhe ほho ばba びbi ぶbu べbe ぼbo
  ぱpa ぴpi ぷpu ぺpe ぽpo まma みmi むmu めme もmo やya ゆyu よyo らra りri るru れre ろro わwa をo んn ゔvu ー
  ぁa ぃi ぅu ぇe ぉo ゃya ゅyu ょyo っ`;

const SPELLINGS = new Map(LETTERS.split(/\s+/).map((entry) => [entry.slice(0, 1), entry.slice(1)]));

const KATAKANA_TO_HIRAGANA = 0x60;

const spelled = (letter: string): string => SPELLINGS.get(letter) ?? SPELLINGS.get(folded(letter)) ?? folded(letter);

/** A small kana takes the place of the vowel before it: きょ is kyo, しゃ is sha and ふぁ is fa. */
function spelledTogether(kana: string, small: string): string {
  const consonant = spelled(kana).slice(0, -1);
  return consonant + (/^(sh|ch|j)$/.test(consonant) ? spelled(small).slice(-1) : spelled(small));
}

const transliterated = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[ァ-ヴ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - KATAKANA_TO_HIRAGANA))
    .replace(/([か-ゔ])([ぁぃぅぇぉゃゅょ])/g, (_, kana, small) => spelledTogether(kana, small))
    .replace(/ο[υύ]/g, 'ou')
    .replace(/\P{ASCII}/gu, spelled);

/** A name's words in lower-case ASCII. Letters that have no spelling give none. */
export const asciiWords = (text: string): string[] => transliterated(text).match(/[a-z0-9]+/g) ?? [];

/** Whether `asciiWords` leaves out none of the name's letters. */
export const isSpelledInFull = (text: string): boolean => !/(?![a-z])\p{L}/u.test(transliterated(text));

/** The name's words, after `standIn` if there are none or if only its digits could be spelled. */
export function asciiWordsOr(standIn: string, text: string): string[] {
  const words = asciiWords(text);
  const isTelling = /[a-z]/.test(words.join('')) || (words.length > 0 && isSpelledInFull(text));
  return isTelling ? words : [standIn, ...words];
}

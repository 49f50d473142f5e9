import { LRUCache } from 'lru-cache';
import { getOrInsert } from '../../../common/maps.ts';
import type { Language } from '../../../common/words/language.ts';
import { fill } from './templates.ts';

/** Values that JSON can represent. @public For scripts/check-templates.js. */
export type Plain = string | number | boolean | null | Plain[] | { [name: string]: Plain };

const MAX_CACHED_BYTES = 4 * 2 ** 20;

const cache = new LRUCache<string, Buffer>({
  maxSize: MAX_CACHED_BYTES,
  sizeCalculation: (bytes, key) => bytes.length + key.length,
});

/** A partial that is the same for many readers. It sees only its data and language, and is cached by those. */
export function sharedPart(name: string, data: Plain & object, language: Language): Buffer {
  const key = name + language.code + JSON.stringify(data);
  return getOrInsert(cache, key, () => Buffer.from(fill(`partials/${name}`, data, { language })));
}

import { LRUCache } from 'lru-cache';

type Subtags = [language: string, script?: string | undefined, region?: string | undefined];

/** A code's subtags, with the likely script and region: zh-HK is zh-Hant-HK. A malformed code stays as it is. */
function subtagsOf(code: string): Subtags {
  try {
    const { language, script, region } = new Intl.Locale(code.replaceAll('_', '-')).maximize();
    return [language, script, region];
  } catch {
    return [code];
  }
}

/** Cached, as every request needs subtags and making a locale is slow. */
const subtags = new LRUCache<string, Subtags>({ max: 1000, memoMethod: subtagsOf });

/** A language's script, such as Hant or Arab. */
export const scriptOf = (code: string): string | undefined => subtags.memo(code)[1];

export const isSameLanguage = (one: string, other: string): boolean => subtags.memo(one)[0] === subtags.memo(other)[0];

/** Of the codes in the wanted language, the one that has its script and region, or else its script, or else any. */
export function closestLanguage(wanted: string, codes: string[]): string | undefined {
  const [, script, region] = subtags.memo(wanted);
  const inLanguage = codes.filter((code) => isSameLanguage(code, wanted));
  const inScript = inLanguage.filter((code) => scriptOf(code) === script);
  return inScript.find((code) => subtags.memo(code)[2] === region) ?? inScript[0] ?? inLanguage[0];
}

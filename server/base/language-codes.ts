import { LRUCache } from 'lru-cache';

type Subtags = [language: string, script?: string | undefined, region?: string | undefined];

/** With the likely script and region filled in: zh-HK is zh-Hant-HK. A malformed code, such as `*`, stands for itself. */
function subtagsOf(code: string): Subtags {
  try {
    const { language, script, region } = new Intl.Locale(code.replaceAll('_', '-')).maximize();
    return [language, script, region];
  } catch {
    return [code];
  }
}

/** Every request asks, and to make a locale is slow. */
const subtags = new LRUCache<string, Subtags>({ max: 1000, memoMethod: subtagsOf });

/** Such as Hant or Arab. */
export const scriptOf = (code: string): string | undefined => subtags.memo(code)[1];

export const isSameLanguage = (one: string, other: string): boolean => subtags.memo(one)[0] === subtags.memo(other)[0];

/** Of the codes in the wanted language, the one that has its script and region, or else its script, or else any. */
export function closestLanguage(wanted: string, codes: string[]): string | undefined {
  const [, script, region] = subtags.memo(wanted);
  const inLanguage = codes.filter((code) => isSameLanguage(code, wanted));
  const inScript = inLanguage.filter((code) => scriptOf(code) === script);
  return inScript.find((code) => subtags.memo(code)[2] === region) ?? inScript[0] ?? inLanguage[0];
}

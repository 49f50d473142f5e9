import { pace } from '../../../common/text/pace.ts';
import { invalid } from '../../base/refusal.ts';
import { testName } from '../problems/test-names.ts';
import { isSecret } from './scores.ts';

/** Leaves room for a prefix and a number within the 100 characters of a name. */
const MAX_STEM_LENGTH = 86;

/** The name that a place below data/ suggests: `secret/g1/01` gives `g1-01`, and `sample/1` gives `sample-1`. */
export function suggestedName(place: string): string {
  const [, ...folders] = place.split('/');
  const stem = folders.pop() ?? '';
  const prefix = folders.map((folder) => `${folder}-`).join('');
  const joined = stem.startsWith(prefix) ? stem : prefix + stem;
  // A bare number would pass for a secret test case.
  const name = !isSecret(place) && /^\d/.test(joined) ? `sample-${joined}` : joined;
  if (testName.safeParse(name).data === name) return name;
  const plain = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w.-]+/g, '_')
    .slice(-MAX_STEM_LENGTH)
    .replace(/^[.-]+|[.-]+$/g, '');
  return testName.safeParse(plain).success ? plain : `test-${plain || 'case'}`;
}

/** A name for each place, unique whatever the case. `chosen` holds those that linejudge.yaml gives. */
export async function nameTestCases(places: string[], chosen: Map<string, string>): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  const used = new Set<string>();
  const claim = (place: string, name: string): boolean => {
    if (used.has(name.toLowerCase())) return false;
    used.add(name.toLowerCase());
    names.set(place, name);
    return true;
  };

  for (const [place, name] of chosen) {
    await pace();
    const { data, error } = testName.safeParse(name);
    if (data && claim(place, data)) continue;
    const fault = error?.issues[0]?.message ?? 'Another test case has this name. Choose another.';
    throw invalid(`linejudge.yaml: test_cases: ${place}: name: ${fault}`);
  }

  // Where two clash, the secret one keeps its name.
  const clashing: string[] = [];
  for (const place of [...places.filter(isSecret), ...places.filter((place) => !isSecret(place))]) {
    await pace();
    if (!names.has(place) && !claim(place, suggestedName(place))) clashing.push(place);
  }
  const lastNumbers = new Map<string, number>();
  for (const place of clashing) {
    await pace();
    const base = (isSecret(place) ? '' : 'sample-') + suggestedName(place).slice(0, MAX_STEM_LENGTH);
    let number = lastNumbers.get(base.toLowerCase()) ?? 1;
    if (!isSecret(place) && testName.safeParse(base).success && claim(place, base)) continue;
    do number += 1;
    while (!claim(place, `${base}-${number}`));
    lastNumbers.set(base.toLowerCase(), number);
  }
  return names;
}

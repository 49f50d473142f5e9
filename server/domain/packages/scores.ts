import { POINT, scaledScore } from '../../../common/verdict.ts';
import { someOf } from '../../../common/verify/some-of.ts';
import type { Group } from '../problems/model.ts';
import { type DataSettings, inherited, parentOf, type SettingsByFolder } from './data-settings.ts';
import { breaksOf } from './on-reject.ts';
import type { ProblemSettings } from './problem-settings.ts';

interface Worth {
  group: string;
  maxScore: number | null;
}

export interface Scores {
  groups: Group[];
  /** What the test case at a place, such as `secret/g1/01`, is worth. */
  worthOf(place: string): Worth;
  /** What would be scored differently here than on the package's own judge. */
  doubts: string[];
  /** Differences in scoring that follow only from a default that the package's author may never have meant. */
  notes?: string[] | undefined;
  /** Which of `SCORE_KEYS` mean something in this folder's settings. */
  keysReadIn(folder: string): readonly ScoreKey[];
}

const MODERN_KEYS = ['max_score', 'score_aggregation', 'require_pass'] as const;

/** The settings that give or withhold points. */
export const SCORE_KEYS = [...MODERN_KEYS, 'accept_score'] as const;

type ScoreKey = (typeof SCORE_KEYS)[number];

const LEGACY_KEYS = ['accept_score', 'grader_flags', 'range', 'on_reject'] as const;
const LEGACY_AGGREGATIONS = ['sum', 'avg', 'min', 'max'] as const;
const DEFAULT_TOTAL = 100;

export const isSecret = (place: string): boolean => place.startsWith('secret/');

export const scaled = (points: number | 'unbounded'): number | null =>
  points === 'unbounded' ? null : scaledScore(points);

const groupNamed = (folder: string): string => folder.replace(/^secret(\/|$)/, '');

/** How a package's settings score the test cases at these places below data/. */
export function scoresOf(
  problem: Pick<ProblemSettings, 'scoring' | 'isLegacy' | 'validation'>,
  folders: SettingsByFolder,
  places: string[],
): Scores {
  const secret = places.filter(isSecret);
  // Packages from the drafts of 2023-07 often kept their legacy groups.
  const isLegacy =
    problem.isLegacy || [...folders.values()].some((settings) => LEGACY_KEYS.some((key) => key in settings));
  const { groups, worthOf, doubts, notes, keysReadIn } = !problem.scoring
    ? passFailScores
    : isLegacy
      ? legacyScores(folders, places, problem.validation.includes('score'))
      : modernScores(folders, secret);

  // A sample earns nothing, but a checker scores it like the rest, and that score must be in range.
  const maxima = secret.map((place) => worthOf(place).maxScore);
  const highest = maxima.includes(null) ? null : maxima.reduce<number>((a, b) => Math.max(a, b ?? 0), 0) || POINT;
  return {
    groups: groups.filter(({ name, aggregation }) => name !== '' || aggregation !== 'sum'),
    worthOf: (place) => (isSecret(place) ? worthOf(place) : { group: '', maxScore: highest }),
    doubts,
    notes,
    keysReadIn,
  };
}

const passFailScores: Scores = {
  groups: [],
  worthOf: (place) => ({ group: groupNamed(parentOf(place)), maxScore: POINT }),
  doubts: [],
  keysReadIn: () => [],
};

/** Every folder is a group, and inherits each setting. */
function legacyScores(folders: SettingsByFolder, places: string[], checkerScores: boolean): Scores {
  const secret = places.filter(isSecret);
  const aggregationOf = (folder: string): Group['aggregation'] =>
    (inherited(folders, folder, 'grader_flags') ?? [])
      .flatMap((flag) => LEGACY_AGGREGATIONS.filter((known) => known === flag.toLowerCase()))
      .at(-1) ?? 'sum';
  const maxScoreIn = (folder: string): number | null => {
    if (!checkerScores) return scaled(inherited(folders, folder, 'accept_score') ?? 1);
    // The range is the group's. It says what one test case can earn only where scores are not added up.
    const top = Number(inherited(folders, folder, 'range')?.[1]);
    return top >= 0 && top <= 1e9 && aggregationOf(folder) !== 'sum' ? scaled(top) : null;
  };

  const groupFolders = new Set<string>();
  for (const place of secret) for (let up = parentOf(place); up !== ''; up = parentOf(up)) groupFolders.add(up);

  const doubts: string[] = [];
  const ignoresSamples = folders.get('')?.grader_flags?.includes('ignore_sample');
  const hasSamples = places.length > secret.length;
  if (hasSamples && !ignoresSamples && inherited(folders, 'sample', 'accept_score') !== 0) {
    doubts.push('data/sample: samples earn no points here, though the package lets them.');
  }
  for (const [folder, { reject_score }] of folders) {
    if (Number(reject_score ?? 0) !== 0) {
      doubts.push(`data/${folder}: reject_score is not honoured: a rejected output earns 0.`);
    }
  }
  const { previous, unhonoured } = breaksOf(folders, secret, aggregationOf, checkerScores);
  const notes: string[] = [];
  if (unhonoured.length > 0) {
    const isSpeltOut = unhonoured.some((folder) => inherited(folders, folder, 'on_reject') === 'break');
    const where = someOf(unhonoured.map((folder) => `data/${folder}`));
    (isSpeltOut ? doubts : notes).push(
      `${where}: "on_reject: break" is not honoured: test cases after a rejected one still count. ` +
        'It is the default of the legacy format, so if they are meant to, write "on_reject: continue" in testdata.yaml.',
    );
  }
  return {
    groups: [...groupFolders].sort().map((folder) => ({
      name: groupNamed(folder),
      aggregation: aggregationOf(folder),
      requires: (previous.get(folder) ?? []).map(groupNamed),
    })),
    worthOf: (place) => ({ group: groupNamed(parentOf(place)), maxScore: maxScoreIn(parentOf(place)) }),
    doubts,
    notes,
    keysReadIn: () => ['accept_score'],
  };
}

/** A group is a folder directly in data/secret that has settings of its own. */
function modernScores(folders: SettingsByFolder, secret: string[]): Scores {
  const groupFolderOf = (place: string): string => {
    const top = parentOf(place).split('/', 2).join('/');
    return folders.has(top) ? top : 'secret';
  };
  const sizes = new Map<string, number>([['secret', 0]]);
  for (const folder of secret.map(groupFolderOf)) sizes.set(folder, (sizes.get(folder) ?? 0) + 1);
  const settingsOf = (folder: string): DataSettings => folders.get(folder) ?? {};
  const aggregationOf = (folder: string): Group['aggregation'] =>
    settingsOf(folder).score_aggregation ?? (folder === 'secret' ? 'sum' : 'pass-fail');

  // Groups without a score of their own, and test cases outside any group, share what the others leave.
  const groupFolders = [...sizes.keys()].filter((folder) => folder !== 'secret').sort();
  const stated = groupFolders.flatMap((folder) => settingsOf(folder).max_score ?? []);
  const sharers = groupFolders.length - stated.length + (sizes.get('secret') ?? 0);
  const total = settingsOf('secret').max_score ?? DEFAULT_TOTAL;
  const spent = stated.reduce<number>((sum, score) => sum + (score === 'unbounded' ? 0 : score), 0);
  const share =
    total === 'unbounded' || aggregationOf('secret') !== 'sum' ? total : Math.max(0, total - spent) / sharers;

  const maxScoreIn = (folder: string): number | null => {
    if (folder === 'secret') return scaled(share);
    // A pass-fail whole earns its own score, whatever its groups say of theirs.
    const whole = aggregationOf('secret') === 'pass-fail' ? share : (settingsOf(folder).max_score ?? share);
    const isSplit = whole !== 'unbounded' && aggregationOf(folder) === 'sum';
    return scaled(isSplit ? whole / (sizes.get(folder) ?? 1) : whole);
  };

  const doubts: string[] = [];
  const groups = ['secret', ...groupFolders].map((folder): Group => {
    const requires = (settingsOf(folder).require_pass ?? []).flatMap((required) => {
      if (required !== 'sample' && sizes.has(`secret/${groupNamed(required)}`)) return groupNamed(required);
      doubts.push(`data/${folder}: require_pass is not honoured for ${required}, which is not a secret group.`);
      return [];
    });
    return { name: groupNamed(folder), aggregation: aggregationOf(folder), requires };
  });
  return {
    groups,
    worthOf: (place) => ({ group: groupNamed(groupFolderOf(place)), maxScore: maxScoreIn(groupFolderOf(place)) }),
    doubts,
    keysReadIn: (folder) => (sizes.has(folder) ? MODERN_KEYS : folder === 'sample' ? ['score_aggregation'] : []),
  };
}

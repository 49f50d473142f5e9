import type { Group } from '../problems/model.ts';
import type { TestSetFacts } from './history.ts';

export interface Standing {
  score: number;
  accepted: boolean;
}

const sum = (scores: number[]): number => scores.reduce((total, score) => total + score, 0);

const AGGREGATE: Record<Group['aggregation'], (scores: number[], allAccepted: boolean) => number> = {
  sum,
  avg: (scores) => Math.round(sum(scores) / scores.length),
  min: (scores) => Math.min(...scores),
  max: (scores) => Math.max(...scores),
  'pass-fail': (scores, allAccepted) => (allAccepted ? Math.min(...scores) : 0),
};

const parentOf = (group: string): string => group.slice(0, Math.max(0, group.lastIndexOf('/')));

/** A problem's score, from the best result on each of its test cases. */
export function groupedScore(
  best: Map<number, Standing>,
  { secret, groups }: Pick<TestSetFacts, 'secret' | 'groups'>,
): number {
  const ownScores = new Map<string, number[]>([['', []]]);
  const incomplete = new Set<string>();
  for (const [testCaseId, group] of secret) {
    const { score = 0, accepted = false } = best.get(testCaseId) ?? {};
    for (let name = group; ; name = parentOf(name)) {
      if (!ownScores.has(name)) ownScores.set(name, []);
      if (!accepted) incomplete.add(name);
      if (name === '') break;
    }
    ownScores.get(group)?.push(score);
  }

  const scoreOfGroup = (name: string): number => {
    const { aggregation = 'sum', requires = [] } = groups.find((group) => group.name === name) ?? {};
    const children = [...ownScores.keys()].filter((other) => other !== name && parentOf(other) === name);
    const scores = [...(ownScores.get(name) ?? []), ...children.map(scoreOfGroup)];
    if (scores.length === 0 || requires.some((required) => incomplete.has(required))) return 0;
    return AGGREGATE[aggregation](scores, !incomplete.has(name));
  };
  return scoreOfGroup('');
}

import { readFile } from 'node:fs/promises';
import type { App } from '../../server/base/app.ts';
import { digestPassword, readableSecret } from '../../server/domain/accounts/passwords.ts';
import { issueToken } from '../../server/domain/accounts/tokens.ts';
import { insertUser } from '../../server/domain/accounts/users.ts';
import { type Contest, problemsOf } from '../../server/domain/contests/contests.ts';
import { answerFor } from '../../server/domain/problems/answers.ts';
import { isOpenEndedProblem, revisionById, secretTestCases } from '../../server/domain/problems/revisions.ts';
import { call } from '../contestant/judge-api.ts';
import type { Login } from '../contestant/saved-login.ts';

const COLOURS = ['Amber', 'Blue', 'Coral', 'Golden', 'Green', 'Indigo', 'Scarlet', 'Silver'];
const ANIMALS = ['Badgers', 'Foxes', 'Geckos', 'Herons', 'Lynxes', 'Otters', 'Owls', 'Pandas', 'Wolves', 'Yaks'];
const ROUNDS_OF_IMPROVEMENT = 20;
const SCHOOLS = ['North School', 'East School', 'South School', 'West School'];

interface Task {
  path: string;
  test: string;
  answer: string;
  /** In an optimisation problem, which try this is. */
  round: number | null;
}

/** A simulated team. It works through the test cases in order, and knows the answers. */
export interface Team {
  login: Login;
  /** The team's skill, from 0 to 1. */
  skill: number;
  remaining: Task[];
}

async function tasksByProblem(app: App, contest: Contest): Promise<Task[][]> {
  const tasksOf = async ({ slug, revisionId }: { slug: string; revisionId: number }): Promise<Task[]> => {
    const revision = revisionById(app, revisionId);
    const rounds = isOpenEndedProblem(revision) ? [...Array(ROUNDS_OF_IMPROVEMENT).keys()] : [null];
    const tasks = await Promise.all(
      secretTestCases(revision).map(async (testCase) => {
        const answer = answerFor(app, revision.rules, testCase, testCase.input.hash)?.hash ?? '';
        const path = `/contests/${contest.slug}/problems/${slug}/submissions`;
        return { path, test: testCase.name, answer: await readFile(await app.blobs.locate(answer), 'utf8') };
      }),
    );
    return rounds.flatMap((round) => tasks.map((task) => ({ ...task, round })));
  };
  return Promise.all(problemsOf(app, contest).map(tasksOf));
}

/** Most teams play the first contest, and one in eight the second. */
export async function makeTeams(app: App, contests: Contest[], url: string): Promise<Team[]> {
  const [first = [], second = []] = await Promise.all(contests.map((contest) => tasksByProblem(app, contest)));
  const digest = await digestPassword(readableSecret(4));
  const names = COLOURS.flatMap((colour) => ANIMALS.map((animal) => `${colour} ${animal}`));
  return Promise.all(
    names.map(async (name, index) => {
      const account = { username: `team${index + 1}`, name, affiliation: SCHOOLS[index % SCHOOLS.length] ?? '' };
      const token = await issueToken(app, insertUser(app, { ...account, role: 'contestant' }, digest), 'api', 'Demo');
      const problems = index % 8 === 3 ? second : first;
      const remaining = (Math.random() < 0.7 ? problems : problems.toReversed()).flat();
      return { login: { url, token }, skill: 0.3 + 0.65 * Math.random(), remaining };
    }),
  );
}

/** Turning part of a route round leaves it valid, and makes it longer. */
function withDetours(lines: string[], detours: number): string[] {
  return lines.map((line) => {
    const stops = line.split(' ');
    for (let left = detours * Math.random(); left > 0.5; left--)
      stops.push(...stops.splice(Math.floor(Math.random() * stops.length)).reverse());
    return stops.join(' ');
  });
}

/** Picks a team that still has work, and uploads its next output through the API, right or with a line missing. */
export async function someTeamUploads(teams: Team[]): Promise<void> {
  const working = teams.filter(({ remaining }) => remaining.length > 0);
  const [team] = working
    .map((one) => ({ one, eagerness: Math.random() ** (1 / one.skill ** 2) }))
    .sort((a, b) => b.eagerness - a.eagerness);
  const task = team?.one.remaining[0];
  if (!team || !task) return;
  const best = task.answer.split('\n');
  const lines = task.round === null ? best : withDetours(best, 12 / team.one.skill / (task.round + 1));
  if (Math.random() < team.one.skill) team.one.remaining.shift();
  else lines.splice(Math.floor(Math.random() * (lines.length - 1)), 1);
  const body = new FormData();
  body.append(task.test, new Blob([lines.join('\n')]), `${task.test}.out`);
  await call(team.one.login, 'POST', task.path, () => ({ body }));
}

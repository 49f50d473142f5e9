import { readFile } from 'node:fs/promises';
import type { App } from '../../server/base/app.ts';
import { digestPassword, readableSecret } from '../../server/domain/accounts/passwords.ts';
import { issueToken } from '../../server/domain/accounts/tokens.ts';
import { insertUser } from '../../server/domain/accounts/users.ts';
import { type Contest, problemsOf } from '../../server/domain/contests/contests.ts';
import { answerFor } from '../../server/domain/problems/answers.ts';
import { revisionById, secretTestCases } from '../../server/domain/problems/revisions.ts';
import { call } from '../contestant/judge-api.ts';
import type { Login } from '../contestant/saved-login.ts';

const COLOURS = ['Amber', 'Blue', 'Coral', 'Golden', 'Green', 'Indigo', 'Scarlet', 'Silver'];
const ANIMALS = ['Badgers', 'Foxes', 'Geckos', 'Herons', 'Lynxes', 'Otters', 'Owls', 'Pandas', 'Wolves', 'Yaks'];
const SCHOOLS = ['North School', 'East School', 'South School', 'West School'];

interface Task {
  path: string;
  test: string;
  answer: string;
}

/** A simulated team. It works through the test cases in order, and knows the answers. */
export interface Team {
  login: Login;
  /** From 0 to 1. */
  skill: number;
  remaining: Task[];
}

async function tasksByProblem(app: App, contest: Contest): Promise<Task[][]> {
  const tasksOf = ({ slug, revisionId }: { slug: string; revisionId: number }): Promise<Task[]> => {
    const revision = revisionById(app, revisionId);
    return Promise.all(
      secretTestCases(revision).map(async (testCase) => {
        const answer = answerFor(app, revision.rules, testCase, testCase.input.hash)?.hash ?? '';
        const path = `/contests/${contest.slug}/problems/${slug}/submissions`;
        return { path, test: testCase.name, answer: await readFile(await app.blobs.locate(answer), 'utf8') };
      }),
    );
  };
  return Promise.all(problemsOf(app, contest).map(tasksOf));
}

export async function makeTeams(app: App, contest: Contest, url: string): Promise<Team[]> {
  const [problems, digest] = await Promise.all([tasksByProblem(app, contest), digestPassword(readableSecret(4))]);
  const names = COLOURS.flatMap((colour) => ANIMALS.map((animal) => `${colour} ${animal}`));
  return Promise.all(
    names.map(async (name, index) => {
      const account = { username: `team${index + 1}`, name, affiliation: SCHOOLS[index % SCHOOLS.length] ?? '' };
      const token = await issueToken(app, insertUser(app, { ...account, role: 'contestant' }, digest), 'api', 'Demo');
      const remaining = (Math.random() < 0.7 ? problems : problems.toReversed()).flat();
      return { login: { url, token }, skill: 0.3 + 0.65 * Math.random(), remaining };
    }),
  );
}

/** One team that still has work uploads its next output through the API, rightly or with a line missing. */
export async function someTeamUploads(teams: Team[]): Promise<void> {
  const working = teams.filter(({ remaining }) => remaining.length > 0);
  const [team] = working
    .map((one) => ({ one, eagerness: Math.random() ** (1 / one.skill ** 2) }))
    .sort((a, b) => b.eagerness - a.eagerness);
  const task = team?.one.remaining[0];
  if (!team || !task) return;
  const lines = task.answer.split('\n');
  if (Math.random() < team.one.skill) team.one.remaining.shift();
  else lines.splice(Math.floor(Math.random() * (lines.length - 1)), 1);
  const body = new FormData();
  body.append(task.test, new Blob([lines.join('\n')]), `${task.test}.out`);
  await call(team.one.login, 'POST', task.path, () => ({ body }));
}

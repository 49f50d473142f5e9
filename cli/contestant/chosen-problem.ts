import { createWriteStream } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { length as inWords } from '../../common/format.ts';
import { testName } from '../../server/domain/problems/test-names.ts';
import { Declined, UsageError } from '../errors.ts';
import { call, get } from './judge-api.ts';
import { type Login, savedLogin } from './saved-login.ts';

/** Remembers, in the working folder, which problem it is for. */
const CHOICE_FILE = '.linejudge.json';

export interface ProblemOptions {
  contest?: string;
  problem?: string;
  startAttempt?: boolean;
  source?: string;
}

interface ProblemReply {
  tests: { name: string; kind: 'sample' | 'secret' }[];
  attempt: { status: string; seconds: number } | null;
  sourceRequired: boolean;
}

export interface ChosenProblem extends ProblemReply {
  login: Login;
  path: string;
}

function theOnly(what: 'contest' | 'problem', slugs: string[]): string {
  if (slugs.length === 1 && slugs[0]) return slugs[0];
  throw new UsageError(
    slugs.length > 0 ? `Choose one with --${what}: ${slugs.join(', ')}` : `There is no ${what} to work on.`,
  );
}

/** The problem named by the options, or last used in this folder, or the only one there is. */
export async function chooseProblem(options: ProblemOptions): Promise<ChosenProblem> {
  const login = await savedLogin();
  const last: ProblemOptions = await readFile(CHOICE_FILE, 'utf8')
    .then(JSON.parse)
    .catch(() => ({}));
  const running = async (): Promise<string[]> => {
    const { contests } = await get<{ contests: { slug: string; phase: string }[] }>(login, '/contests');
    return contests.filter(({ phase }) => phase === 'running').map(({ slug }) => slug);
  };
  const contest = options.contest ?? last.contest ?? theOnly('contest', await running());
  const contestPath = `/contests/${encodeURIComponent(contest)}`;
  const { problems } = await get<{ problems: { slug: string; label: string }[] }>(login, contestPath);
  const wanted =
    options.problem ??
    (contest === last.contest ? last.problem : undefined) ??
    theOnly(
      'problem',
      problems.map(({ slug }) => slug),
    );
  const problem = problems.find(({ label }) => label.toLowerCase() === wanted.toLowerCase())?.slug ?? wanted;

  const path = `${contestPath}/problems/${encodeURIComponent(problem)}`;
  const reply = await get<ProblemReply>(login, path);
  await writeFile(CHOICE_FILE, `${JSON.stringify({ contest, problem })}\n`);
  return { ...reply, login, path };
}

/** A timer never starts unless it was asked for. */
export async function enterAttempt(
  { login, path, attempt }: ChosenProblem,
  { startAttempt }: ProblemOptions,
): Promise<void> {
  if (!attempt || attempt.status === 'open') return;
  const length = inWords(attempt.seconds);
  if (!startAttempt)
    throw new Declined(`This problem is timed. Add --start-attempt to get its secret inputs and start your ${length}.`);
  await call(login, 'POST', `${path}/attempts`);
  console.error(`Your attempt has started. You have ${length}.`);
}

/** Saves it as NAME.in, and returns that name. */
export async function saveInput({ login, path }: ChosenProblem, test: string): Promise<string> {
  // The name comes from a server, and becomes a path here.
  if (!testName.safeParse(test).success)
    throw new UsageError(`The judge sent a test case name that is unsafe as a file name.`);
  const { body } = await call(login, 'GET', `${path}/tests/${test}/input`);
  await pipeline(body ?? [], createWriteStream(`${test}.in`));
  return `${test}.in`;
}

import { createWriteStream, existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { length as inWords } from '../../common/format.ts';
import { isSource } from '../../common/match-names.ts';
import type { Objective } from '../../common/values.ts';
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

export interface OfferedTest {
  name: string;
  kind: 'sample' | 'secret';
  solved: boolean;
  /** How many more outputs it takes, if there is a cap. */
  remaining: number | null;
  /** An older judge does not send this field. */
  inputName?: string;
  /** Of the output that counts. */
  value?: number | null;
}

/** An older judge leaves out the optional fields. */
export interface ProblemReply {
  tests: OfferedTest[];
  attempt: { status: string; seconds: number } | null;
  puzzle?: boolean;
  sourceRequired: boolean;
  attachments?: string[];
  objective?: Objective | null;
  score?: number | null;
  costOfPartial?: string | null;
  countsAsWhole?: boolean;
}

export interface ChosenProblem extends ProblemReply {
  login: Login;
  contestPath: string;
  path: string;
}

export const PUZZLE_ADVICE =
  'This is a puzzle, which has no input. Type your answer on its page, or send a file of it with "linejudge submit".';

function theOnly(what: 'contest' | 'problem', slugs: string[]): string {
  if (slugs.length === 1 && slugs[0]) return slugs[0];
  throw new UsageError(
    slugs.length > 0 ? `Choose one with --${what}: ${slugs.join(', ')}` : `There is no ${what} to work on.`,
  );
}

const lastChoice = (): Promise<ProblemOptions> =>
  readFile(CHOICE_FILE, 'utf8')
    .then(JSON.parse)
    .catch(() => ({}));

/** The contest named by the options, or last used in this folder, or the only one that is running. */
export async function chooseContest(login: Login, options: ProblemOptions): Promise<string> {
  const known = options.contest ?? (await lastChoice()).contest;
  if (known) return known;
  const { contests } = await get<{ contests: { slug: string; phase: string }[] }>(login, '/contests');
  return theOnly(
    'contest',
    contests.filter(({ phase }) => phase === 'running').map(({ slug }) => slug),
  );
}

/** The problem named by the options, or last used in this folder, or the only one there is. */
export async function chooseProblem(options: ProblemOptions): Promise<ChosenProblem> {
  const login = await savedLogin();
  const last = await lastChoice();
  const contest = await chooseContest(login, options);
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
  return { ...reply, login, contestPath, path };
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

/** Returns a line to print. An existing file may be the contestant's own work, so it is not overwritten. */
export async function saveAttachment({ login, path }: ChosenProblem, name: string): Promise<string> {
  if (!/^\w[\w. -]*$/.test(name)) return 'An attachment has a name that is unsafe here. Get it from the problem page.';
  if (existsSync(name)) return `${name} is here already.`;
  const { body } = await call(login, 'GET', `${path}/files/${encodeURIComponent(name)}`);
  await pipeline(body ?? [], createWriteStream(name, { flags: 'wx' }));
  return name;
}

/** Returns the name that it is saved under. */
export async function saveInput(
  { login, path }: ChosenProblem,
  { name, inputName = `${name}.in` }: OfferedTest,
): Promise<string> {
  // The names come from a server, and become paths here.
  if (!testName.safeParse(name).success || !/^\w[\w.-]*$/.test(inputName))
    throw new UsageError(`The judge sent a test case name that is unsafe as a file name.`);
  const { body } = await call(login, 'GET', `${path}/tests/${name}/input`);
  // An input must not overwrite the contestant's own program either.
  const file = isSource(inputName) ? `${name}.in` : inputName;
  await pipeline(body ?? [], createWriteStream(file));
  return file;
}

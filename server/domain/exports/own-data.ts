import { EDITOR_LANGUAGES } from '../../../common/editor.ts';
import { pace } from '../../../common/text/pace.ts';
import { isValid } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import type { ZipContent } from '../../base/storage/zip-stored.ts';
import { ownAddressesOf } from '../accounts/addresses.ts';
import { rosterIdentifiersOf } from '../accounts/roster-identifiers.ts';
import { hasSecondFactor } from '../accounts/second-factor.ts';
import { apiTokensOf, sessionsOf } from '../accounts/tokens.ts';
import { identitiesOf } from '../accounts/untie.ts';
import { identifiersOf, type User } from '../accounts/users.ts';
import { requireReader } from '../contests/access.ts';
import { contestantOf } from '../contests/contestants.ts';
import { type Contest, contestById } from '../contests/contests.ts';
import { hintsOpenedBy } from '../contests/opened-hints.ts';
import { phaseOf } from '../contests/schedule.ts';
import { isoOrNull } from '../contests/stored-settings.ts';
import { messagesFor } from '../messages/messages.ts';
import { consentsOf } from '../site/consents.ts';
import { viewerOf } from '../standings/mask.ts';
import { listSubmissions } from '../standings/read-submissions.ts';
import { openProblem } from '../submissions/opened-problem.ts';
import { type OpenedSubmission, withOutputs } from '../submissions/opened-submission.ts';
import { type ListedCode, listCodeOf } from '../submissions/saved-code.ts';
import { ownMarksOf } from './own-marks.ts';

async function entryIn(app: App, user: User, contest: Contest): Promise<object> {
  const contestant = contestantOf(app, contest.id, user.id) ?? notFound('contestant');
  const own = phaseOf(app, contest) === 'scheduled' ? null : await ownMarksOf(app, contest, contestant, user, 'latest');
  const marks = (own?.marks ?? []).flatMap(({ problem, result, mark, max, late }) =>
    result ? { problem: problem.slug, result: result.text, mark: mark?.points ?? null, max, late } : [],
  );
  const messages = messagesFor(app, requireReader(app, contest, user), -1, 0);
  return {
    contest: contest.slug,
    as: contestant.name,
    group: contestant.group,
    marks,
    total: own?.total?.points ?? null,
    max: own?.max ?? null,
    hints: hintsOpenedBy(app, contestant.id).map(({ openedAt, ...hint }) => ({ ...hint, time: isoOrNull(openedAt) })),
    messages: messages.map(({ text, sentAt }) => ({ text, time: isoOrNull(sentAt) })),
  };
}

type Entry = [path: string, content: ZipContent];

function* filesOf({ submission: { id, sourceHash }, outputs, closure }: OpenedSubmission): Iterable<Entry> {
  for (const { name, outputHash: hash, size } of outputs)
    if (hash) yield [`submissions/${id}/${name}.out`, { hash, size }];
  if (sourceHash) yield [`submissions/${id}/source`, { hash: sourceHash, size: 0 }];
  if (closure) yield [`submissions/${id}/CLOSED.txt`, `${closure.words}\n`];
}

function describeSubmission({ submission, outputs, closure }: OpenedSubmission): object {
  const { id, contest, problemSlug: problem, sender, verdict, share, sourceName, setAside, note } = submission;
  return {
    ...{ id, contest: contest.slug, problem, sender, time: isoOrNull(submission.submittedAt) },
    ...{ verdict, share, setAside, note, sourceName, isClosedForNow: closure !== null },
    outputs: outputs.map((output) => ({
      test: output.name,
      file: output.fileName,
      verdict: output.verdict,
      message: output.message,
      value: isValid(output.verdict) ? output.value : null,
    })),
  };
}

const LMS_COURSES = `SELECT issuer, context_id AS course FROM lms_students JOIN platforms ON id = platform_id
  WHERE user_id = ?`;

async function describeAccount(app: App, user: User): Promise<object> {
  const { db } = app;
  const entries: object[] = [];
  for (const id of db.column<number>('SELECT contest_id FROM members WHERE user_id = ?', user.id)) {
    entries.push(await entryIn(app, user, contestById(app, id)));
    await pace();
  }
  const { username, name, affiliation, role } = user;
  return {
    ...{ username, name, affiliation, role, ...identifiersOf(app, user) },
    ownAddresses: ownAddressesOf(app, user),
    consents: consentsOf(app, user).map(({ version, givenAt }) => ({ version, time: isoOrNull(givenAt) })),
    hasSecondFactor: hasSecondFactor(app, user),
    sessions: sessionsOf(app, user, '').map(({ label, createdAt }) => ({ browser: label, time: isoOrNull(createdAt) })),
    rosters: rosterIdentifiersOf(app, user),
    identities: identitiesOf(app, user),
    lmsCourses: db.all(LMS_COURSES, user.id),
    tokens: apiTokensOf(app, user).map(({ label }) => label),
    questions: db.column('SELECT text FROM questions WHERE user_id = ? ORDER BY id', user.id),
    entries,
  };
}

/** Code is closed whenever its problem is. A setter's trial of their own problem is in no contest. */
function codeFile(app: App, user: User, { id, contest, problem, language }: ListedCode): Entry {
  const path = `${contest ? `code/${contest}` : 'trials'}/${problem}${EDITOR_LANGUAGES[language].extension}`;
  try {
    if (contest) openProblem(app, { user, contest, problem, isOnlyLooking: true });
    return [path, app.db.column<string>('SELECT text FROM saved_code WHERE id = ?', id)[0] ?? ''];
  } catch (error) {
    if (error instanceof Refusal) return [`${path}.CLOSED.txt`, `${error.words}\n`];
    throw error;
  }
}

const SUBMISSION_IDS = `SELECT s.id FROM members m CROSS JOIN submissions s ON s.contestant_id = m.contestant_id
  WHERE m.user_id = ? ORDER BY s.id DESC`;

/** All that the judge holds of an account, as far as its holder may see it. Each submission is read when the zip gets to it. */
export async function* ownData(app: App, user: User): AsyncIterable<Entry> {
  const account = JSON.stringify(await describeAccount(app, user), null, 2);
  const submissions: string[] = [];
  for (const id of app.db.column<number>(SUBMISSION_IDS, user.id)) {
    await pace();
    const [submission] = listSubmissions(app, (contest) => viewerOf(user, contest, 'owner'), { id }, 1, 0);
    if (!submission) continue;
    const opened = withOutputs(app, user, submission);
    const described = JSON.stringify(describeSubmission(opened), null, 2).replaceAll('\n', '\n    ');
    submissions.push(`${submissions.length > 0 ? ',' : ''}\n    ${described}`);
    yield* filesOf(opened);
  }
  for (const code of listCodeOf(app, user)) {
    await pace();
    yield codeFile(app, user, code);
  }
  yield ['account.json', [`${account.slice(0, -'\n}'.length)},\n  "submissions": [`, ...submissions, '\n  ]\n}']];
}

// The code that an account has typed into a problem's editor. It is stored as text, and never run on the server.

import { RateLimiterMemory } from 'rate-limiter-flexible';
import { z } from 'zod';
import { EDITOR_LANGUAGE_IDS, type EditorLanguage, MAX_CODE_BYTES, type SavedCode } from '../../../common/editor.ts';
import { bytes } from '../../../common/words/quantities.ts';
import { say } from '../../../common/words/say.ts';
import { type App, perApp } from '../../base/app.ts';
import { oneOf, parse, wholeNumber } from '../../base/fields.ts';
import { Refusal, tooLarge } from '../../base/refusal.ts';
import type { User } from '../accounts/users.ts';
import type { Contest } from '../contests/contests.ts';
import type { Problem } from '../problems/problems.ts';
import { type OpenedProblem, openProblem, type WantedProblem } from './opened-problem.ts';

/** The editor saves at most forty times a minute, so this leaves room for several tabs. */
const MAX_SAVES_A_MINUTE = 200;

/** Whose code, and for what. `contest` is null for a setter who tries their own problem. */
export interface CodePlace {
  user: Pick<User, 'id'>;
  contest: Contest | null;
  problem: Problem;
}

export const editorLanguage = oneOf(EDITOR_LANGUAGE_IDS);

export const codeFields = z.object({
  language: editorLanguage,
  text: z.string(),
  version: wholeNumber(0, Number.MAX_SAFE_INTEGER)
    .optional()
    .describe('The version that this text replaces. If another is saved by now, the reply is 409.'),
});

export const hasEditor = ({ contest, problem }: OpenedProblem): boolean => contest.editor && !problem.isPuzzle;

/** The gate to a contestant's code, which is closed whenever its problem is. */
export function openEditor(app: App, wanted: WantedProblem): OpenedProblem {
  const opened = openProblem(app, wanted);
  if (hasEditor(opened)) return opened;
  throw new Refusal(403, 'no-editor', say('This problem has no editor in this contest.'));
}

const AT_PLACE = 'user_id = @userId AND problem_id = @problemId AND contest_id IS @contestId';

const idsOf = ({ user, contest, problem }: CodePlace): Record<string, number | null> => ({
  userId: user.id,
  problemId: problem.id,
  contestId: contest?.id ?? null,
});

export interface StoredCode extends SavedCode {
  savedAt: number;
  isShownToStaff: boolean;
}

/** One text for each language that has been typed in. The language that was saved last comes first. */
export function codeAt({ db }: App, place: CodePlace): StoredCode[] {
  const sql = `SELECT language, text, version, saved_at AS savedAt, is_shown_to_staff AS "isShownToStaff [boolean]"
    FROM saved_code WHERE ${AT_PLACE} ORDER BY saved_at DESC`;
  return db.all<StoredCode>(sql, idsOf(place));
}

const savesCounter = perApp(() => new RateLimiterMemory({ points: MAX_SAVES_A_MINUTE, duration: 60 }));

async function refuseTooMuch(app: App, userId: number, text: string): Promise<void> {
  if (Buffer.byteLength(text) > MAX_CODE_BYTES)
    throw tooLarge(say('Code is saved only up to {limit}. Shorten it.', { limit: bytes(MAX_CODE_BYTES) }));
  await savesCounter(app)
    .consume(userId)
    .catch(({ msBeforeNext }: { msBeforeNext: number }) => {
      const message = say('Code has been saved too often. Try again in a minute.');
      throw new Refusal(429, 'too-many-saves', message).retryAfter(msBeforeNext / 1000);
    });
}

const SAVE = `INSERT INTO saved_code (user_id, problem_id, contest_id, language, text, version, saved_at, is_shown_to_staff)
  VALUES (@userId, @problemId, @contestId, @language, @text, @version, @savedAt, @isShown)
  ON CONFLICT DO UPDATE SET text = @text, version = @version, saved_at = @savedAt, is_shown_to_staff = @isShown`;

/** Resolves once the code is on disk. `open` checks the rights, in the very transaction that saves. */
export async function saveCode(app: App, open: () => CodePlace, fields: unknown): Promise<SavedCode> {
  const { user } = open();
  const sent = parse(codeFields, fields);
  const { language, text } = sent;
  await refuseTooMuch(app, user.id, text);
  return app.db.sharedTransaction(() => {
    const place = open();
    const stored = codeAt(app, place);
    const before = stored.find((one) => one.language === language)?.version ?? 0;
    if (sent.version !== undefined && sent.version !== before)
      throw new Refusal(409, 'code-changed', 'Other code has been saved since that version. Fetch it, and send again.');
    const savedAt = Math.max(app.clock(), (stored[0]?.savedAt ?? 0) + 1);
    const saved = { language, text, version: before + 1 };
    app.db.run(SAVE, { ...idsOf(place), ...saved, savedAt, isShown: Number(place.contest?.staffSeeCode ?? false) });
    return saved;
  });
}

export interface ListedCode {
  id: number;
  /** Null for a setter's own trial. */
  contest: string | null;
  problem: string;
  language: EditorLanguage;
}

export function listCodeOf({ db }: App, { id }: User): ListedCode[] {
  const sql = `SELECT s.id, c.slug AS contest, p.slug AS problem, language FROM saved_code s
    CROSS JOIN problems p ON p.id = problem_id LEFT JOIN contests c ON c.id = contest_id
    WHERE user_id = ? AND c.deleted IS NOT 1 ORDER BY 2, 3, 4`;
  return db.all<ListedCode>(sql, id);
}

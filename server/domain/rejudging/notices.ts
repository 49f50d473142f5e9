import { namesOrCount } from '../../../common/words/notice-phrases.ts';
import type { StoredText } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { titleForAll } from '../contests/access.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { hasOpened } from '../contests/window.ts';
import type { Rejudge } from '../judging/rejudges.ts';
import { sendMessage } from '../messages/messages.ts';
import type { Revision } from '../problems/revisions.ts';
import type { TestCase } from '../problems/versions.ts';
import { hasFinalRanking, maskOn } from '../standings/mask.ts';
import type { Rule } from '../standings/rule.ts';
import { ruleOf, rulePlayed } from '../standings/rules.ts';
import { type ContestPreview, type Effect, type ProblemEffects, standingIn } from './preview.ts';

const CHANGES_TOLD = 5;

/** What a change of test set means for everybody in a contest. */
function testSetNews(title: string, before: Revision, after: Revision, isScoring: boolean): StoredText[] {
  const [old, kept] = [before, after].map(({ testSet }) => new Map(testSet.map((test) => [test.testCaseId, test])));
  const names = (tests: TestCase[]): string[] | number => namesOrCount(tests.map(({ name }) => name));
  const edited = (differs: (now: TestCase, was: TestCase) => boolean): TestCase[] =>
    after.testSet.filter((now) => differs(now, old?.get(now.testCaseId) ?? now));
  const scored = edited(
    (now, was) => isScoring && now.kind === 'secret' && now.settings.maxScore !== was.settings.maxScore,
  );
  const news = {
    'new-inputs': after.testSet.filter(({ testCaseId, input }) => old?.get(testCaseId)?.input.hash !== input.hash),
    'removed-tests': before.testSet.filter(({ testCaseId }) => !kept?.has(testCaseId)),
    'now-secret': edited((now, was) => now.kind === 'secret' && was.kind === 'sample'),
    'now-sample': edited((now, was) => now.kind === 'sample' && was.kind === 'secret'),
    regrouped: edited((now, was) => isScoring && now.kind === 'secret' && now.settings.group !== was.settings.group),
  };
  const phrases = (Object.keys(news) as (keyof typeof news)[]).flatMap((code): StoredText[] =>
    news[code].length > 0 ? [{ code, title, tests: names(news[code]) }] : [],
  );
  const first = scored.slice(0, CHANGES_TOLD).map(({ testCaseId, name, settings }) => ({
    test: name,
    before: old?.get(testCaseId)?.settings.maxScore ?? null,
    after: settings.maxScore,
  }));
  return scored.length > 0 ? [...phrases, { code: 'new-points', title, changed: scored.length, first }] : phrases;
}

function ownNews(title: string, { changes, cells }: Effect, { scoresTestCases, byValue }: Rule): StoredText[] {
  const first = changes
    .slice(0, CHANGES_TOLD)
    .map(({ submissionId, test, before, after }) => ({ submissionId, test, before, after }));
  const rejudged: StoredText[] =
    changes.length > 0 ? [{ code: 'rejudged', title, changed: changes.length, first }] : [];
  if (!cells) return rejudged;
  const before = standingIn(cells.before);
  const after = standingIn(cells.after);
  if (byValue)
    return [...rejudged, { code: 'new-value', title, before: before.value ?? null, after: after.value ?? null }];
  return [...rejudged, { code: scoresTestCases ? 'new-score' : 'new-standing', title, before, after }];
}

export function tellEverybody(app: App, { contest, before, after }: ContestPreview): void {
  const contestId = contest.id;
  const isScoring = ruleOf(contest).scoresTestCases;
  const played = revisionPlayed(app, before);
  // Where nothing is at stake, a problem's first test cases are no news.
  const isOpen = hasOpened(contest, after, app.clock());
  const isNews = isOpen && (played.testSet.length > 0 || contest.endAt !== null);
  const shownTitle = titleForAll(app, contest, after);
  const news = isNews ? testSetNews(shownTitle, played, revisionPlayed(app, after), isScoring) : [];
  // Whether anybody is affected may be a secret, so this notice is sent for every change.
  if (rulePlayed(app, contest, [before, after]).acrossField && isNews)
    news.push({ code: 'new-field', title: shownTitle });
  if (news.length > 0) sendMessage(app, { contestId }, news);
}

/** What each contestant is to be told of their own, which may be nothing. */
export function noticesFor(app: App, { contest, before, after }: ProblemEffects): (effect: Effect) => StoredText[] {
  const rule = rulePlayed(app, contest, [before, after]);
  const hidesFinals = !maskOn(app, contest, 'owner', after.id).showsFinalValues && hasFinalRanking(contest);
  // Points across the field depend on results that may be frozen, so the scoreboard is left to tell them.
  const hidesCells = hidesFinals || rule.acrossField !== undefined;
  return ({ contestant, changes, cells }) => {
    const told = changes.filter(({ isPublic }) => isPublic || !hidesFinals);
    return ownNews(after.title, { contestant, changes: told, cells: hidesCells ? null : cells }, rule);
  };
}

/** Tells of uploads from the last moments, which have a verdict by the old rules and none yet by the new. */
export function tellOfLateUploads(app: App, { id }: Rejudge, contestId: number): void {
  const late = app.db.all<{ submissionId: number; contestantId: number }>(
    `SELECT s.id AS submissionId, s.contestant_id AS contestantId FROM judgings fresh
      CROSS JOIN judgings standing ON standing.submission_id = fresh.submission_id AND standing.current
      CROSS JOIN submissions s ON s.id = fresh.submission_id
      WHERE fresh.rejudge_id = ? AND fresh.verdict IS NULL AND standing.verdict IS NOT NULL AND s.contest_id = ?`,
    id,
    contestId,
  );
  for (const { submissionId, contestantId } of late) {
    sendMessage(app, { contestId, contestantId }, [{ code: 'corrected-just-after', submissionId }]);
  }
}

import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { isValid } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { notFound } from '../../base/refusal.ts';
import { apiTokensOf } from '../accounts/tokens.ts';
import type { User } from '../accounts/users.ts';
import { identifiersOf } from '../accounts/users.ts';
import { requireReader } from '../contests/access.ts';
import { contestantOf } from '../contests/contestants.ts';
import type { Contest } from '../contests/contests.ts';
import { contestById, problemsOf } from '../contests/contests.ts';
import { phaseOf } from '../contests/schedule.ts';
import { isoOrNull } from '../contests/stored-settings.ts';
import { messagesFor } from '../messages/messages.ts';
import { viewerOf } from '../standings/mask.ts';
import { fieldFor, ownResults } from '../standings/own-results.ts';
import { listSubmissions } from '../standings/read-submissions.ts';
import { withOutputs } from '../submissions/opened-submission.ts';

async function entryIn(app: App, user: User, contest: Contest): Promise<object> {
  const problems = problemsOf(app, contest);
  const field = await fieldFor(app, contest, user, problems);
  const contestant = contestantOf(app, contest.id, user.id) ?? notFound('contestant');
  const marks = (phaseOf(app, contest) === 'scheduled' ? [] : problems).flatMap((problem) => {
    const { badge } = ownResults(app, contest, contestant, problem, field);
    return badge ? { problem: problem.slug, result: badge.text } : [];
  });
  const messages = messagesFor(app, requireReader(app, contest, user), -1, 0);
  return {
    contest: contest.slug,
    as: contestant.name,
    group: contestant.group,
    marks,
    messages: messages.map(({ text, sentAt }) => ({ text, time: isoOrNull(sentAt) })),
  };
}

/** All that the judge holds of an account, as far as its holder may see it: the entries of a zip. */
export async function ownData(app: App, user: User): Promise<Map<string, string | BlobRef>> {
  const { db } = app;
  const files = new Map<string, string | BlobRef>();
  const submissions: object[] = [];
  const sent = listSubmissions(app, (contest) => viewerOf(user, contest, 'owner'), { memberId: user.id }, -1, 0);
  await inSlices(sent, (one) => {
    const { submission, outputs, closure } = withOutputs(app, user, one);
    const { id, contest, problemSlug: problem, sender, verdict, share, sourceHash, sourceName, setAside } = submission;
    for (const { name, outputHash: hash, size } of outputs)
      if (hash) files.set(`submissions/${id}/${name}.out`, { hash, size });
    if (sourceHash) files.set(`submissions/${id}/source`, { hash: sourceHash, size: 0 });
    if (closure) files.set(`submissions/${id}/CLOSED.txt`, `${closure.words}\n`);
    submissions.push({
      ...{ id, contest: contest.slug, problem, sender, time: isoOrNull(submission.submittedAt) },
      ...{ verdict, share, setAside, sourceName, isClosedForNow: closure !== null },
      outputs: outputs.map((output) => ({
        test: output.name,
        file: output.fileName,
        verdict: output.verdict,
        message: output.message,
        value: isValid(output.verdict) ? output.value : null,
      })),
    });
  });
  const entries: object[] = [];
  for (const id of db.column<number>('SELECT contest_id FROM members WHERE user_id = ?', user.id))
    entries.push(await entryIn(app, user, contestById(app, id)));
  const { username, name, affiliation, role } = user;
  const account = {
    ...{ username, name, affiliation, role, ...identifiersOf(app, user) },
    identities: db.all('SELECT issuer, subject FROM identities WHERE user_id = ?', user.id),
    tokens: apiTokensOf(app, user).map(({ label }) => label),
    questions: db.column('SELECT text FROM questions WHERE user_id = ? ORDER BY id', user.id),
    entries,
    submissions,
  };
  return files.set('account.json', JSON.stringify(account, null, 2));
}

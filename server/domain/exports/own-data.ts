import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { isValid } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { apiTokensOf } from '../accounts/tokens.ts';
import type { User } from '../accounts/users.ts';
import { identifiersOf } from '../accounts/users.ts';
import { requireReader } from '../contests/access.ts';
import type { Contestant } from '../contests/contestants.ts';
import { contestantOf } from '../contests/contestants.ts';
import { contestById } from '../contests/contests.ts';
import { isClosedIn } from '../contests/reserved-problems.ts';
import { isoOrNull } from '../contests/stored-settings.ts';
import { messagesFor } from '../messages/messages.ts';
import { outputsOfSubmission } from '../standings/read-outputs.ts';
import { listSubmissions } from '../standings/read-submissions.ts';
/** All that the judge holds of an account, as far as its holder may see it: the entries of a zip. */
export async function ownData(app: App, user: User): Promise<Map<string, string | BlobRef>> {
  const { db } = app;
  const files = new Map<string, string | BlobRef>();
  const submissions: object[] = [];
  await inSlices(
    listSubmissions(app, () => 'owner', { memberId: user.id }, -1, 0),
    (submission) => {
      const { id, contest, problemSlug: problem, sender, verdict, sourceHash, sourceName, setAside } = submission;
      // They may answer a problem that is now set in another contest.
      const isClosedForNow = isClosedIn(app, contest, submission.problemId);
      const outputs = (isClosedForNow ? [] : outputsOfSubmission(app, contest, 'owner', id)).map((output) => {
        if (output.outputHash)
          files.set(`submissions/${id}/${output.name}.out`, { hash: output.outputHash, size: output.size });
        return {
          test: output.name,
          file: output.fileName,
          verdict: output.verdict,
          message: output.message,
          value: isValid(output.verdict) ? output.value : null,
        };
      });
      if (sourceHash && !isClosedForNow) files.set(`submissions/${id}/source`, { hash: sourceHash, size: 0 });
      submissions.push({
        id,
        contest: contest.slug,
        problem,
        sender,
        time: isoOrNull(submission.submittedAt),
        verdict,
        setAside,
        sourceName,
        isClosedForNow,
        outputs,
      });
    },
  );
  const entries = db.column<number>('SELECT contest_id FROM members WHERE user_id = ?', user.id).map((id) => {
    const [contest, contestant] = [contestById(app, id), contestantOf(app, id, user.id) as Contestant];
    const messages = messagesFor(app, requireReader(app, contest, user), -1, 0);
    return {
      contest: contest.slug,
      as: contestant.name,
      group: contestant.group,
      messages: messages.map(({ text, sentAt }) => ({ text, time: isoOrNull(sentAt) })),
    };
  });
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

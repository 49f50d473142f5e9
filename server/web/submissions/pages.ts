import { notTextReason } from '../../../common/text/file-kind.ts';
import { readHead } from '../../../common/text/read-start.ts';
import { calledContest } from '../../domain/contests/contests.ts';
import { listSubmissions } from '../../domain/submissions/list.ts';
import { openProblem } from '../../domain/submissions/opened-problem.ts';
import { openSubmission, sendAnsweredInput, sendOutput, sendSource } from '../../domain/submissions/own-submission.ts';
import { submit } from '../../domain/submissions/submit.ts';
import { contestFrame } from '../contests/contest-frame.ts';
import { wantsJson } from '../http/errors.ts';
import { paged } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Route } from '../http/route.ts';
import { showProblem } from './problem-pages.ts';

const SOURCE_BYTES_SHOWN = 64 * 1024;

export const submissionPages: Route[] = [
  {
    method: 'post',
    path: '/contests/:contest/problems/:problem/submissions',
    access: 'user',
    form: showProblem,
    async handle(call) {
      const { id, repeated } = await submit(call);
      const message = repeated
        ? `You sent this before, as submission ${id}. It costs nothing.`
        : `Submission ${id} is saved.`;
      if (wantsJson(call.request)) call.response.status(202).json({ message });
      else redirect(call, `${openProblem(call).address}#outputs`, message);
    },
  },
  {
    method: 'get',
    path: '/contests/:contest/submissions',
    access: 'user',
    handle(call) {
      const { app, request, user } = call;
      const contest = calledContest(call);
      const filter = { contestId: contest.id, userId: user.id };
      const submissions = paged(request, (limit, offset) => listSubmissions(app, filter, limit, offset));
      render(call, 'contestant/submissions', { title: 'My submissions', ...contestFrame(call, contest), submissions });
    },
  },
  {
    method: 'get',
    path: '/submissions/:id',
    access: 'user',
    async handle(call) {
      const { submission, contest, outputs } = openSubmission(call);
      const head =
        submission.sourceHash &&
        (await readHead(call.app.blobs.pathOf(submission.sourceHash), SOURCE_BYTES_SHOWN).catch(() => null));
      const source = head && !notTextReason(head) ? head.toString() : null;
      // An admin looking at somebody else's gets none of that contestant's events.
      const busy = submission.verdict === null && submission.userId !== call.user.id;
      const title = `Submission ${submission.id}`;
      render(call, 'contestant/submission', {
        title,
        ...contestFrame(call, contest),
        submission,
        outputs,
        source,
        busy,
      });
    },
  },
  { method: 'get', path: '/submissions/:id/outputs/:test', access: 'user', handle: sendOutput },
  { method: 'get', path: '/submissions/:id/inputs/:test', access: 'user', handle: sendAnsweredInput },
  { method: 'get', path: '/submissions/:id/source', access: 'user', handle: sendSource },
];

import { say, type Text } from '../../../common/words/say.ts';
import { choose } from '../../domain/submissions/choose.ts';
import { submissionsOpenTo } from '../../domain/submissions/opened-submission.ts';
import { type Receipt, submit } from '../../domain/submissions/submit.ts';
import { contestFrame } from '../http/contest-frame.ts';
import { wantsJson } from '../http/errors.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { stampOf } from '../http/forms/stamp.ts';
import { worded } from '../http/languages.ts';
import { uploadOf } from '../http/multipart.ts';
import { namedContest, namedSubmission, wantedProblem } from '../http/named.ts';
import { paged } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Route } from '../http/route.ts';
import { ownMarksView } from './own-marks-view.ts';
import { problemAddress } from './problem-pages.ts';
import { sendAnsweredInput, sendOutput, sendPicture, sendSource } from './send-outputs.ts';
import { countNamedAgain, setAsideAudit, setNamedAside } from './set-aside.ts';
import { submissionView } from './submission-view.ts';

function receiptInWords({ id, repeated, sourceFor }: Receipt): Text {
  if (sourceFor) return say('Your new program for submission {id} is saved. It costs nothing.', { id: sourceFor });
  return repeated
    ? say('You sent this before, as submission {id}. It costs nothing.', { id })
    : say('Submission {id} is saved.', { id });
}

export const submissionPages: Route[] = [
  {
    method: 'post',
    path: '/contests/:contest/problems/:problem/submissions',
    access: 'user',
    repeatable: true,
    async handle(call) {
      const isPrinted = 'printed' in call.request.query;
      const receipt = await submit(call.app, wantedProblem(call), uploadOf(call.request), call.response, { isPrinted });
      const message = receiptInWords(receipt);
      if (wantsJson(call.request))
        call.response.status(202).json({ id: receipt.id, message: worded(call.request, message) });
      else redirect(call, `${problemAddress(call)}#outputs`, message);
    },
  },
  {
    method: 'get',
    path: '/contests/:contest/submissions',
    access: 'user',
    async handle(call) {
      const { app, request, user } = call;
      const contest = namedContest(call);
      const filter = { contestId: contest.id, memberId: user.id };
      const submissions = paged(request, (...page) => submissionsOpenTo(app, user, filter, ...page));
      const frame = contestFrame(call, contest);
      const contestAddress = `/contests/${contest.slug}`;
      const marks = submissions.page === 1 ? await ownMarksView(call, frame) : null;
      render(call, 'contestant/submissions', {
        title: say('My submissions'),
        frame,
        contestAddress,
        marks,
        submissions,
      });
    },
  },
  {
    method: 'get',
    path: '/submissions/:id',
    access: 'user',
    handle: async (call) => render(call, 'contestant/submission', await submissionView(call, namedSubmission(call))),
  },
  {
    method: 'post',
    path: '/submissions/:id/chosen',
    access: 'user',
    handle(call) {
      const { submission } = namedSubmission(call);
      const isChosen = call.request.body.chosen === 'yes';
      const { id } = submission;
      choose(call.app, call.user, submission, isChosen);
      redirect(
        call,
        stampOf(call).page,
        isChosen ? say('Submission {id} is chosen.', { id }) : say('Submission {id} is no longer chosen.', { id }),
      );
    },
    repeatable: true,
  },
  adminForm('/admin/submissions/:id/set-aside', 'organiser-of-submission', setAsideAudit, (call) => {
    setNamedAside(call);
    return 'It is set aside, and the contestant is told why.';
  }),
  adminForm('/admin/submissions/:id/count-again', 'organiser-of-submission', setAsideAudit, (call) => {
    countNamedAgain(call);
    return 'It counts again, and the contestant is told.';
  }),
  { method: 'get', path: '/submissions/:id/outputs/:test', access: 'user', handle: sendOutput },
  { method: 'get', path: '/submissions/:id/inputs/:test', access: 'user', handle: sendAnsweredInput },
  { method: 'get', path: '/submissions/:id/pictures/:test', access: 'user', handle: sendPicture },
  { method: 'get', path: '/submissions/:id/source', access: 'user', handle: sendSource },
];

// The page on which a teacher chooses what a link in the LMS leads to.

import { z } from 'zod';
import { number } from '../../../common/format.ts';
import { ENGLISH } from '../../../common/words/language.ts';
import { parse } from '../../base/fields.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { refuseIfMustEnrol } from '../../domain/accounts/second-factor.ts';
import type { User } from '../../domain/accounts/users.ts';
import { contestChoices } from '../../domain/contests/choices.ts';
import { type Contest, findContest } from '../../domain/contests/contests.ts';
import { choicesIn, columnMaximum, replyWithChoice } from '../../domain/lms/choose.ts';
import { tieCourse } from '../../domain/lms/courses.ts';
import { type ArrivedLaunch, endLaunch } from '../../domain/lms/logins.ts';
import { platformById } from '../../domain/lms/platforms.ts';
import { AuditRecorder } from '../http/audits.ts';
import { queryText } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { AnyCall } from '../http/route.ts';
import { siteAddress } from '../http/site-address.ts';
import { outcomesOf, sendChoice, sendFramePage } from './frame-page.ts';

const choiceFields = z.object({ contest: z.string(), problem: z.string().default('') });

function organised({ app }: AnyCall, teacher: User, slug: string): Contest {
  const contest = findContest(app, slug);
  if (contest && may(teacher, 'organise', contest)) return contest;
  throw new Refusal(403, 'forbidden', `The account ${teacher.username} organises no such contest. Ask an admin.`);
}

function markingInWords(launch: ArrivedLaunch, max: number | null): string {
  if (!max) return 'No mark is sent, as there is no maximum.';
  const shown = columnMaximum(launch, max);
  return `Marked out of ${number(max)}${shown === max ? '' : `, which Moodle scales to ${shown}`}.`;
}

export function showChoices(call: AnyCall, launch: ArrivedLaunch, teacher: User): void {
  const { app, request } = call;
  refuseIfMustEnrol(app, teacher);
  const contests = contestChoices(app, teacher, 'organise');
  const contest = organised(call, teacher, queryText(request, 'contest') || (contests[0]?.slug ?? ''));
  render(call, 'lms/choose', {
    title: 'Choose what the link leads to',
    language: ENGLISH,
    isOpenBeforeConsent: true,
    course: launch.course.title || 'this course',
    contest: contest.slug,
    contestOptions: contests.map(({ slug, name }) => [slug, name]),
    choices: choicesIn(app, contest).map(({ problem, title, max }) => ({
      problem,
      title: problem ? title : `The whole contest: ${title}`,
      note: markingInWords(launch, max),
    })),
  });
}

export async function finishChoosing(call: AnyCall, launch: ArrivedLaunch, teacher: User): Promise<void> {
  const { app, request } = call;
  refuseIfMustEnrol(app, teacher);
  const sent = parse(choiceFields, request.body);
  const contest = organised(call, teacher, sent.contest);
  const choice = choicesIn(app, contest).find(({ problem }) => problem === sent.problem) ?? notFound('problem');
  const recorder = new AuditRecorder({ words: 'tied a course of an LMS to a contest' }, { ...call, user: teacher });
  await recorder.run(() => void tieCourse(app, contest, platformById(app, launch.platformId), launch.course));
  endLaunch(app, call.param('ticket'));
  const token = await replyWithChoice(app, siteAddress(call), launch, contest, choice);
  const reply = { action: launch.choosing?.returnUrl as string, token };
  if (!launch.frame) return sendChoice(call, reply);
  outcomesOf(app).set(launch.frame, { reply });
  return sendFramePage(call, {
    message: `${choice.title} is chosen. Close this window, and save the link in your course.`,
  });
}

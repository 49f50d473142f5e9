// The end of a launch, in the browser that began it: a student goes on to the problem, and a teacher to choosing.

import { queryWith } from '../../../common/format.ts';
import { joined, own, say, type Text } from '../../../common/words/say.ts';
import { isStaff } from '../../domain/accounts/permissions.ts';
import { sessionsOf } from '../../domain/accounts/tokens.ts';
import type { User } from '../../domain/accounts/users.ts';
import { arrive, type Browser, targetOf } from '../../domain/lms/arrive.ts';
import { mayBeTied, tieAccount, tiedAccount } from '../../domain/lms/launch-account.ts';
import { type ArrivedLaunch, endLaunch, launchOf } from '../../domain/lms/logins.ts';
import { signInAs } from '../accounts/sessions.ts';
import { presentedToken, readCookie } from '../http/caller.ts';
import { redirect, render } from '../http/render.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { finishChoosing, showChoices } from './choose-page.ts';
import { inFrame, outcomesOf } from './frame-page.ts';
import { LAUNCH_COOKIE } from './lti-routes.ts';

const LAUNCH = '/lti/launches/:ticket';

const PROMPT_SIGN_IN_MS = 3 * 60_000;

const namedLaunch = ({ app, request, param }: AnyCall): ArrivedLaunch =>
  launchOf(app, param('ticket'), readCookie(request, LAUNCH_COOKIE));

const signInAddress = (next: string): string => `/sign-in${queryWith({}, { next })}`;

/** So that somebody else at this computer does not tie their account to it unawares. */
function whoCame(call: AnyCall): Text {
  const { name, email } = namedLaunch(call).person;
  return name || email ? say('Your course says that you are {name}.', { name: own(name || email) }) : '';
}

const askToSignIn = (call: AnyCall, notice: Text): void =>
  redirect(call, signInAddress(call.request.path), joined([whoCame(call), notice]));

/** Signing in just after the click proves that the account is this person's. On a shared computer, any other may not be. */
function browserOf({ app, request, user, refused }: AnyCall, launch: ArrivedLaunch): Browser {
  const sent: unknown = request.method === 'POST' && !refused && request.body.answer;
  if (sent === 'not-mine') return { user, answer: sent };
  const session = user && sessionsOf(app, user, presentedToken(request) ?? '').find(({ isCurrent }) => isCurrent);
  const afterMs = (session?.createdAt ?? 0) - launch.beganAt;
  const isVouched = sent === `${user?.id}` || (!refused && afterMs > 0 && afterMs < PROMPT_SIGN_IN_MS);
  return { user, answer: isVouched ? 'vouched' : null };
}

function askWhose(call: AnyCall, { id, name, username }: User, mayMakeNew: boolean): void {
  const page = { id, name, username, mayMakeNew, whoCame: whoCame(call), signIn: signInAddress(call.request.path) };
  render(call, 'lms/whose-account', { title: say('Is this your account?'), ...page, isOpenBeforeConsent: true });
}

/** Being a teacher in the LMS grants nothing. Choosing takes an account of staff, and does not sign it in. */
function goOnChoosing(call: AnyCall, launch: ArrivedLaunch): Promise<void> | void {
  const { app, request } = call;
  const { user, answer } = browserOf(call, launch);
  const tied = tiedAccount(app, launch);
  if (tied && isStaff(tied) && !tied.disabled)
    return request.method === 'POST' && request.body.contest && !call.refused
      ? finishChoosing(call, launch, tied)
      : showChoices(call, launch, tied);
  if (!user || !isStaff(user) || !mayBeTied(app, launch, user))
    return askToSignIn(call, say('To choose, sign in once with an account that organises a contest here.'));
  if (answer !== 'vouched') return askWhose(call, user, false);
  tieAccount(app, launch, user);
  return redirect(call, request.path);
}

async function goOnToTarget(call: AnyCall, launch: ArrivedLaunch): Promise<void> {
  const { app } = call;
  if (launch.frame) outcomesOf(app).set(launch.frame, { reply: null });
  const { path } = targetOf(app, launch);
  const arrival = await arrive(app, launch, browserOf(call, launch));
  if (arrival.kind === 'ask') return askWhose(call, arrival.user, arrival.mayMakeNew);
  if (arrival.kind === 'sign-in')
    return askToSignIn(
      call,
      say('You seem to have an account here already. Sign in once, and your course will lead to it from now on.'),
    );
  endLaunch(app, call.param('ticket'));
  const { user } = arrival;
  if (user.id === call.user?.id) return redirect(call, path);
  if (isStaff(user)) return redirect(call, signInAddress(path), say('Staff always sign in here themselves.'));
  return signInAs(call, path, async (act) => act(user));
}

function goOn(call: AnyCall): Promise<void> | void {
  const launch = namedLaunch(call);
  return (launch.choosing ? goOnChoosing : goOnToTarget)(call, launch);
}

export const launchPages: Route[] = [
  { method: 'get', path: LAUNCH, access: 'anyone', isOpenBeforeEnrolling: true, handle: inFrame(goOn) },
  { method: 'post', path: LAUNCH, access: 'anyone', isOpenBeforeEnrolling: true, repeatable: true, handle: goOn },
];

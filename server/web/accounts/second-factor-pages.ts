import { z } from 'zod';
import { queryWith } from '../../../common/format.ts';
import { say } from '../../../common/words/say.ts';
import { atMost, parse, REQUIRED } from '../../base/fields.ts';
import { conflict } from '../../base/refusal.ts';
import { actOnCode, halfSignedInUser } from '../../domain/accounts/half-sign-ins.ts';
import {
  beginEnrolling,
  clearSecondFactor,
  enrol,
  hasSecondFactor,
  needsSecondFactor,
  newRecoveryCodes,
  recoveryCodesLeft,
  secretToEnrol,
  useCode,
} from '../../domain/accounts/second-factor.ts';
import { storedDigest } from '../../domain/accounts/sign-in.ts';
import { confirmCaller, presentedToken, readCookie, setCookie } from '../http/caller.ts';
import { queryText } from '../http/paging.ts';
import { qrCodeOf } from '../http/qr-code.ts';
import { redirect, render } from '../http/render.ts';
import type { AnyCall, Call, Route } from '../http/route.ts';
import { checkOwnPassword } from './passwords.ts';
import { HALF_SIGN_IN_COOKIE, keepSession, landingPage, newSession } from './sessions.ts';

const PAGE = '/account/second-factor';

const codeForm = z.object({ otp: z.string().trim().min(1, REQUIRED).max(100, atMost(100)) });

const codeIn = ({ request }: AnyCall): string => parse(codeForm, request.body).otp;
const ticketOf = ({ request }: AnyCall): string => readCookie(request, HALF_SIGN_IN_COOKIE) ?? '';
const sessionOf = ({ request }: Call): string => presentedToken(request) ?? '';
const hasPassword = ({ app, user }: Call): boolean => Boolean(storedDigest(app, user.username));

function askForCode(call: AnyCall): void {
  if (halfSignedInUser(call.app, ticketOf(call)))
    render(call, 'public/sign-in-code', { title: say('Sign in'), isOpenBeforeConsent: true });
  else {
    const notice = say('This sign-in was not begun in this browser, or took too long. Sign in again.');
    redirect(call, `/sign-in${queryWith(call.request.query, {})}`, notice);
  }
}

async function signInWithCode(call: AnyCall): Promise<void> {
  const { user, token } = await actOnCode(call.app, ticketOf(call), codeIn(call), (user) => ({
    user,
    token: newSession(call, user),
  }));
  setCookie(call, HALF_SIGN_IN_COOKIE, '', 0);
  keepSession(call, token);
  redirect(call, landingPage(user, queryText(call.request, 'next')));
}

/** `recoveryCodes` have just been made, and are shown this once. */
function show(call: Call, recoveryCodes: string[] = []): void {
  const { app, user } = call;
  const pending = secretToEnrol(app, user, sessionOf(call));
  render(call, 'contestant/second-factor', {
    title: say('Second factor'),
    isOpenBeforeConsent: true,
    isOn: hasSecondFactor(app, user),
    isRequired: needsSecondFactor(app, user),
    enrolling: pending && { ...pending, qr: qrCodeOf(pending.uri), asksPassword: hasPassword(call) },
    codesLeft: recoveryCodesLeft(app, user),
    recoveryCodes,
  });
}

function begin(call: Call): void {
  beginEnrolling(call.app, call.user, sessionOf(call));
  redirect(call, PAGE);
}

/** Without the password, whoever found a signed-in browser could lock its owner out. */
async function finishEnrolling(call: Call): Promise<void> {
  const { app, user } = call;
  const code = codeIn(call);
  if (hasPassword(call)) await checkOwnPassword(call);
  confirmCaller(call);
  const codes = enrol(app, user, sessionOf(call), code);
  keepSession(call, newSession(call, user));
  show(call, codes);
}

function manage(call: Call): void {
  const { app, request, user } = call;
  if (!hasSecondFactor(app, user)) throw conflict(say('You have no second factor.'));
  useCode(app, user, codeIn(call));
  if (request.body.action === 'off') {
    clearSecondFactor(app, user.id);
    redirect(call, PAGE);
  } else show(call, newRecoveryCodes(app, user));
}

export const secondFactorPages: Route[] = [
  { method: 'get', path: '/sign-in/code', access: 'anyone', handle: askForCode },
  { method: 'post', path: '/sign-in/code', access: 'anyone', handle: signInWithCode },
  { method: 'get', path: PAGE, access: 'user', isOpenBeforeEnrolling: true, handle: show },
  { method: 'post', path: `${PAGE}/begin`, access: 'user', isOpenBeforeEnrolling: true, handle: begin },
  { method: 'post', path: `${PAGE}/enrol`, access: 'user', isOpenBeforeEnrolling: true, handle: finishEnrolling },
  { method: 'post', path: `${PAGE}/manage`, access: 'user', handle: manage },
];

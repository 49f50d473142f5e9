import { z } from 'zod';
import { say } from '../../../common/words/say.ts';
import { parse } from '../../base/fields.ts';
import { invalid, Refusal } from '../../base/refusal.ts';
import { newSlip, takeBackAccount } from '../../domain/accounts/manage.ts';
import { checkCredentials, credentials, type Proof, type Visitor } from '../../domain/accounts/sign-in.ts';
import { confirmCaller, readCookie } from '../http/caller.ts';
import type { AnyCall, Call } from '../http/route.ts';

export const KNOWN_BROWSER_COOKIE = 'linejudge_known';

export function visitorOf({ request }: AnyCall): Visitor {
  return { address: request.ip ?? '', mark: readCookie(request, KNOWN_BROWSER_COOKIE), client: request.socket };
}

export async function resetPassword(call: Call, userId: number): Promise<string> {
  const { password, digest } = await newSlip();
  confirmCaller(call);
  takeBackAccount(call.app, userId, digest);
  return password;
}

/** Proves that the caller knows their own password, which a form has sent as `current`. */
export async function checkOwnPassword(call: Call): Promise<Proof> {
  const { current } = parse(z.object({ current: credentials.shape.password }), call.request.body);
  try {
    return await checkCredentials(call.app, visitorOf(call), { username: call.user.username, password: current });
  } catch (error) {
    const isWrong = error instanceof Refusal && error.status === 401;
    throw isWrong ? invalid(say('This is not your present password.')).at('current') : error;
  }
}

import { newSlip, storePassword } from '../../domain/accounts/manage.ts';
import type { Visitor } from '../../domain/accounts/sign-in.ts';
import { confirmCaller, readCookie } from '../http/caller.ts';
import type { AnyCall, Call } from '../http/route.ts';

export const KNOWN_BROWSER_COOKIE = 'linejudge_known';

export function visitorOf({ request }: AnyCall): Visitor {
  return { address: request.ip ?? '', mark: readCookie(request, KNOWN_BROWSER_COOKIE), client: request.socket };
}

export async function resetPassword(call: Call, userId: number): Promise<string> {
  const { password, digest } = await newSlip();
  confirmCaller(call);
  storePassword(call.app, userId, digest);
  return password;
}

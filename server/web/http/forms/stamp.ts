// A page outlives the moment that it was drawn in. Each form therefore says whose it is, where it lies, which drawing it
// comes from and what it showed. All but the last are in its address, which is known before an upload's first byte.

import { randomUUID } from 'node:crypto';
import { joined, say } from '../../../../common/words/say.ts';
import { perApp } from '../../../base/app.ts';
import { Refusal } from '../../../base/refusal.ts';
import { queryText } from '../paging.ts';
import { type AnyCall, needsUser, type Route } from '../route.ts';

interface Stamp {
  owner: string;
  /** The address of its page. */
  page: string;
  /** Empty for a script's request. */
  once: string;
}

const OWN_PAGE = /^\/(?![/\\])[\x21-\x7e]{0,2000}$/;

/** How many forms each account has sent. Pages drawn after a form differ by this count, and otherwise stay the same. */
export const formsSentBy = perApp(() => new Map<number, number>());

export function stampOf({ request, pages }: AnyCall): Stamp {
  const { on } = request.query;
  const page = typeof on === 'string' && OWN_PAGE.test(on) ? on : pages.nearestPage(request.path);
  return { owner: queryText(request, 'as'), page, once: queryText(request, 'once') };
}

/** The reply to a form is no page to go back to, so there it is the page on which that form lay. */
export const pageAddressOf = (call: AnyCall): string =>
  call.request.method === 'GET' ? call.request.originalUrl : (call.refused ?? stampOf(call)).page;

/** The address to which a form is sent, with its stamp. `route` is the one that takes it. */
export function stampedAction(call: AnyCall, action: string, route: Route | undefined): string {
  const { app, user, pages } = call;
  const page = pageAddressOf(call);
  const [path = ''] = action.split('?');
  const stamp = [
    user && route && needsUser(route) && `as=${user.id}`,
    page !== pages.nearestPage(path) && !action.includes('?on=') && `on=${encodeURIComponent(page)}`,
    !route?.repeatable && `once=${user ? (formsSentBy(app).get(user.id) ?? 0) : randomUUID()}`,
  ].filter(Boolean);
  return stamp.length > 0 ? `${action}${action.includes('?') ? '&' : '?'}${stamp.join('&')}` : action;
}

/** Tabs share a cookie. A script's request names no owner, and is taken as its cookie's. */
export function refuseAnothersForm(call: AnyCall): void {
  const { user } = call;
  const { owner } = stampOf(call);
  if (!user || !owner || owner === String(user.id)) return;
  throw new Refusal(
    409,
    'account-changed',
    joined([
      say('That page was opened for another account, and this browser is now signed in as {username}.', {
        username: user.username,
      }),
      say('Nothing was saved or counted. Open the page again, and check whose name it shows.'),
    ]),
  );
}

// A page outlives the moment that it was drawn in. Each form therefore says whose it is, where it lies, which drawing it
// comes from and what it showed. All but the last are in its address, which is known before an upload's first byte.

import { randomUUID } from 'node:crypto';
import { joined, say } from '../../../../common/words/say.ts';
import { perApp } from '../../../base/app.ts';
import { Refusal } from '../../../base/refusal.ts';
import { watchSubject } from '../deeds.ts';
import { rerouted } from '../page-table.ts';
import { queryText } from '../paging.ts';
import type { AnyCall } from '../route.ts';
import { needsUser } from '../route.ts';
import { attribute, escaped, POSTED_FORM } from './markup.ts';
import { digestOf, seenField } from './seen.ts';

interface Stamp {
  owner: string;
  /** The address of its page. */
  page: string;
  /** Empty for a script's request. */
  once: string;
}

const ACTION = / action="([^"]*)"/;
const OWN_PAGE = /^\/(?![/\\])[\x21-\x7e]{0,2000}$/;

/** By account. A page drawn after a form has acted differs by it from those before, and else pages stay the same bytes. */
export const formsSentBy = perApp(() => new Map<number, number>());

export function stampOf({ request, pages }: AnyCall): Stamp {
  const { on } = request.query;
  const page = typeof on === 'string' && OWN_PAGE.test(on) ? on : pages.nearestPage(request.path);
  return { owner: queryText(request, 'as'), page, once: queryText(request, 'once') };
}

/** Done to the whole page, so that no template can forget it. */
export function stampForms(html: string, call: AnyCall): string {
  const { request, user, pages } = call;
  // The reply to a form is no page to go back to.
  const page = request.method === 'GET' ? request.originalUrl : (call.refused ?? stampOf(call)).page;
  const once = user ? (formsSentBy(call.app).get(user.id) ?? 0) : randomUUID();
  const formsByPath = new Map<string, number>();
  return html.replace(POSTED_FORM, (_form, attributes: string, content: string) => {
    const action = ACTION.exec(attributes)?.[1] ?? escaped(page);
    const [path = ''] = action.split('?');
    const found = pages.find('post', path);
    const stamp = [
      user && found && needsUser(found.route) && `as=${user.id}`,
      page !== pages.nearestPage(path) && !action.includes('?on=') && `on=${escaped(encodeURIComponent(page))}`,
      !found?.route.repeatable && `once=${once}`,
    ].filter(Boolean);
    const stamped =
      stamp.length > 0 ? `${action}${action.includes('?') ? '&amp;' : '?'}${stamp.join('&amp;')}` : action;
    const look = found?.route.deed && watchSubject(found.route.deed, rerouted(call, found, path));
    formsByPath.set(path, (formsByPath.get(path) ?? 0) + 1);
    // A confirmation's button finds its form by an id, which must be the same after the page has refreshed itself.
    const needsId = found?.route.deed && !attribute(attributes, 'id');
    const id = needsId ? ` id="form-${digestOf([path, formsByPath.get(path)])}"` : '';
    // After Back, a browser would put old values into the new page, as if they had just been typed.
    const tag = `<form${id}${attributes.replace(ACTION, '')} action="${stamped}" autocomplete="off">`;
    return `${tag}${look ? seenField(look(), content) : ''}${content}</form>`;
  });
}

/** Tabs share a cookie. A script's request names no owner, and is taken as its cookie's. */
export function refuseAnothersForm(call: AnyCall): void {
  const [{ user }, { owner }] = [call, stampOf(call)];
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

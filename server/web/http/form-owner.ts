import { queryWith } from '../../../common/format.ts';
import { Refusal } from '../../base/refusal.ts';
import { queryText } from './paging.ts';
import type { AnyCall } from './route.ts';

// Tabs share a cookie, so a page may outlive the sign-in that it was drawn for. Its forms therefore name their account,
// and do so in the address, which is known before an upload's first byte.

const OWNER = 'as';
/** Users' text is escaped, so only a template can have written one. */
const POSTED_FORM = /<form\b([^>]* method="post"[^>]*)>/g;
const ACTION = / action="([^"#]*)([^"]*)"/;

/** Done to the whole page, so that no template can forget it. */
export function withOwnedForms(html: string, { user, request }: AnyCall): string {
  if (!user) return html;
  return html.replace(POSTED_FORM, (_form, attributes: string) => {
    const [written = '', address, fragment] = ACTION.exec(attributes) ?? [];
    const action = address
      ? `${address}${address.includes('?') ? '&amp;' : '?'}${OWNER}=${user.id}${fragment}`
      : queryWith(request.query, { [OWNER]: user.id }).replaceAll('&', '&amp;');
    return `<form${attributes.replace(written, '')} action="${action}">`;
  });
}

/** A script's request names no owner, and is taken as its cookie's. */
export function refuseAnothersForm({ user, request }: AnyCall): void {
  const owner = queryText(request, OWNER);
  if (!user || !owner || owner === String(user.id)) return;
  throw new Refusal(
    409,
    'account-changed',
    `That page was opened for another account, and this browser is now signed in as ${user.username}. ` +
      'Nothing was saved or counted. Open the page again, and check whose name it shows.',
  );
}

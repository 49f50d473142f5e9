import { z } from 'zod';
import { count } from '../../../common/format.ts';
import { checkbox, parse } from '../../base/fields.ts';
import { conflict } from '../../base/refusal.ts';
import type { Mention } from '../../domain/operations/erase-mentions.ts';
import { adminForm, type Outcome } from '../http/forms/admin-form.ts';
import { confirmFirst } from '../http/forms/confirm.ts';
import { namedUser } from '../http/named.ts';
import { queryText } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { accountAudits } from './audits.ts';
import { digestOfListed, eraseView } from './erase-view.ts';
import { chosenAmong, eraseNamed, mentionsOfNamed } from './erasing.ts';
import { MAX_LISTED } from './mentions.ts';

const ERASE = '/admin/accounts/:username/erase';

const eraseForm = z.object({
  blankUnlisted: checkbox,
  copies: checkbox,
  /** A digest of the mentions that the page showed. */
  listed: z.string().optional(),
});

/** Each mention's box has a name of its own, as refilling boxes that share one takes quadratic time. */
const tickedIn = (body: object): string[] => Object.keys(body).flatMap((name) => /^blank-(.+)/.exec(name)?.[1] ?? []);

async function showErase(call: Call): Promise<void> {
  const account = namedUser(call);
  const found = await mentionsOfNamed(call);
  const tick = call.refused ? '' : queryText(call.request, 'tick');
  render(call, 'admin/erase-account', eraseView(call.app, account, found, tick));
}

async function erase(call: Call): Promise<Outcome> {
  const { blankUnlisted, copies, listed } = parse(eraseForm, call.request.body);
  const mentions = await mentionsOfNamed(call);
  if (listed !== undefined && listed !== digestOfListed(mentions))
    throw conflict('Nothing was erased, as the mentions have changed since the page was opened. Check the list again.');
  const chosen = chosenAmong(mentions, tickedIn(call.request.body));
  const blanked = mentions.filter(({ id }, index) => chosen.has(id) || (blankUnlisted && index >= MAX_LISTED));
  const wholeAmong = (some: Mention[]): number => some.filter(({ isWhole }) => isWhole).length;
  const wholeKept = wholeAmong(mentions) - wholeAmong(blanked);
  const warning = `The account would be erased for good, yet ${count(wholeKept, 'mention')} of a whole name would stay.`;
  confirmFirst(call, 'Erase, and keep them', wholeKept > 0 ? [warning] : []);
  await eraseNamed(call, blanked, copies);
  const outcome = ` Mentions: ${blanked.length} blanked, ${mentions.length - blanked.length} kept.`;
  return { to: '/admin/accounts', notice: `The account is erased.${mentions.length > 0 ? outcome : ''}` };
}

export const erasePages: Route[] = [
  { method: 'get', path: ERASE, access: 'admin', handle: showErase },
  adminForm(ERASE, 'admin', accountAudits.erase, erase),
];

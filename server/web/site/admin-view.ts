// Admin → Site.

import { count, time } from '../../../common/format.ts';
import { ownAddressesOf } from '../../domain/accounts/addresses.ts';
import { hasSecondFactor, staffWithoutSecondFactor } from '../../domain/accounts/second-factor.ts';
import { countMail, failedMail } from '../../domain/mail/owed-mail.ts';
import { countConsents } from '../../domain/site/consents.ts';
import { type Site, siteOf } from '../../domain/site/site.ts';
import type { Page } from '../http/render.ts';
import type { Call } from '../http/route.ts';

const MAX_LISTED = 20;

interface MailView {
  /** Null where the judge sends no mail. */
  from: string | null;
  trialAddress: string;
  status: string;
  failed: { heading: string; error: string; next: string }[];
}

export interface SiteView extends Page {
  site: Site;
  termsHint: string;
  mail: MailView;
  secondFactors: { isOwnSetUp: boolean; without: string[]; more: number };
}

function mailView({ app, user }: Call, { untried, failed }: ReturnType<typeof countMail>): MailView {
  const waiting = untried > 0 ? `Sending ${count(untried, 'mail')}…` : '';
  return {
    from: app.settings.mail?.from ?? null,
    trialAddress: ownAddressesOf(app, user).confirmed,
    status:
      waiting || (failed > 0 ? `${count(failed, 'mail')} could not be sent.` : 'The mail server has taken all mail.'),
    failed: failedMail(app, MAX_LISTED).map(({ purpose, address, error, createdAt, nextTryAt }) => ({
      heading: `${address} · ${purpose} · ${time(createdAt)}`,
      error,
      next: nextTryAt === null ? 'Given up.' : 'It will be tried again.',
    })),
  };
}

export function siteView(call: Call): SiteView {
  const { app, user } = call;
  const site = siteOf(app);
  const owed = countMail(app);
  const without = staffWithoutSecondFactor(app);
  const agreed = count(countConsents(app, site.termsVersion), 'account has', 'accounts have');
  return {
    title: 'Site',
    busy: app.settings.mail !== null && owed.untried > 0,
    site,
    termsHint: site.terms
      ? `This is version ${site.termsVersion}, to which ${agreed} agreed. After any change, everybody is asked again.`
      : 'If there are terms, each account is asked to agree to them. Whoever saves them agrees too.',
    mail: mailView(call, owed),
    secondFactors: {
      isOwnSetUp: hasSecondFactor(app, user),
      without: without.slice(0, MAX_LISTED),
      more: Math.max(0, without.length - MAX_LISTED),
    },
  };
}

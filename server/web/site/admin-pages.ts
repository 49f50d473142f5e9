import { z } from 'zod';
import { count } from '../../../common/format.ts';
import { checkbox, parse } from '../../base/fields.ts';
import { emailField } from '../../domain/accounts/addresses.ts';
import { setSecondFactorRequired, staffWithoutSecondFactor } from '../../domain/accounts/second-factor.ts';
import { sendTrialMail } from '../../domain/mail/ask-for-mail.ts';
import { discardFailedMail, retryFailedMail } from '../../domain/mail/owed-mail.ts';
import { receiveLogo, removeLogo } from '../../domain/site/logo.ts';
import { changeSite, siteChange, siteOf } from '../../domain/site/site.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { confirmFirst } from '../http/forms/confirm.ts';
import { uploadOf } from '../http/multipart.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { siteView } from './admin-view.ts';
import { siteAudits } from './audits.ts';

const SITE = '/admin/site';

function save(call: Call): string {
  const change = parse(siteChange, call.request.body);
  const { terms } = siteOf(call.app);
  const asksAgain = terms && change.terms && change.terms !== terms;
  const effect = 'The terms have changed, so everybody would be asked to agree again on the next page that they open.';
  confirmFirst(call, 'Save the new terms', asksAgain ? [effect] : []);
  changeSite(call.app, call.user, change);
  return 'The site is saved.';
}

function requireSecondFactors(call: Call): string {
  const { app, user } = call;
  const { required } = parse(z.object({ required: checkbox }), call.request.body);
  const without = staffWithoutSecondFactor(app).length;
  const effect = `${count(without, 'account')} of staff would be signed out and lose their tokens, and could do nothing as staff until they set one up.`;
  confirmFirst(call, 'Require it', required && without > 0 ? [effect] : []);
  setSecondFactorRequired(app, user, required);
  return required ? 'All staff now need a second factor.' : 'A second factor is now optional.';
}

export const siteAdminPages: Route[] = [
  { method: 'get', path: SITE, access: 'admin', handle: (call) => render(call, 'admin/site', siteView(call)) },
  adminForm(SITE, 'admin', siteAudits.change, save),
  adminForm(`${SITE}/logo`, 'admin', siteAudits.logo, async ({ app, request }) => {
    await receiveLogo(app, uploadOf(request));
    return 'The logo is saved.';
  }),
  adminForm(`${SITE}/logo/remove`, 'admin', siteAudits.logo, ({ app }) => {
    removeLogo(app);
    return 'The logo is removed.';
  }),
  adminForm(`${SITE}/second-factors`, 'admin', siteAudits.secondFactors, requireSecondFactors),
  adminForm(`${SITE}/trial-mail`, 'admin', siteAudits.trialMail, ({ app, request }) => {
    sendTrialMail(app, parse(z.object({ email: emailField }), request.body).email);
    return { to: `${SITE}#mail`, notice: 'The trial mail is on its way.' };
  }),
  adminForm(`${SITE}/failed-mail`, 'admin', siteAudits.failedMail, ({ app, request }) => ({
    to: `${SITE}#mail`,
    notice:
      request.body.action === 'discard'
        ? `${count(discardFailedMail(app), 'mail')} discarded.`
        : `Trying ${count(retryFailedMail(app), 'mail')} again.`,
  })),
];

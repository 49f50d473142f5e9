// What visitors get of the site's identity: its logo, colour, privacy notice and terms.

import { say } from '../../../common/words/say.ts';
import { notFound } from '../../base/refusal.ts';
import { accentCss } from '../../domain/site/colours.ts';
import { consentsOf, hasConsented, recordConsent, termsOfVersion } from '../../domain/site/consents.ts';
import { siteOf } from '../../domain/site/site.ts';
import { agreedVersion } from '../accounts/agreement.ts';
import { queryText } from '../http/paging.ts';
import { ownPath, redirect, render } from '../http/render.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';
import { siteTextHtml } from '../http/site-texts.ts';

/** Every page needs these, whoever reads it and however busy the judge is. */
const asset = (path: string, send: (call: AnyCall) => Promise<void> | void): Route => ({
  method: 'get',
  path,
  access: 'anyone',
  priority: 'first',
  isOpenBeforeEnrolling: true,
  handle(call) {
    if (queryText(call.request, 'v')) call.response.setHeader('Cache-Control', 'public, max-age=31536000, immutable');
    return send(call);
  },
});

async function showPrivacy(call: AnyCall): Promise<void> {
  const html = await siteTextHtml(siteOf(call.app).privacy || notFound('page'));
  render(call, 'public/site-text', {
    title: say('Privacy notice'),
    html,
    askedVersion: null,
    hasChanged: false,
    isOpenBeforeConsent: true,
  });
}

/** An earlier version stays readable, as it is what somebody agreed to. */
async function showTerms(call: AnyCall): Promise<void> {
  const { app, request, user } = call;
  const { terms, termsVersion } = siteOf(app);
  const earlier = queryText(request, 'version');
  const html = await siteTextHtml((earlier ? termsOfVersion(app, earlier) : terms) || notFound('page'));
  const isAsked = user && !earlier && !hasConsented(app, user, termsVersion);
  const askedVersion = isAsked ? termsVersion : null;
  const hasChanged = isAsked && consentsOf(app, user).length > 0;
  render(call, 'public/site-text', { title: say('Terms'), html, askedVersion, hasChanged, isOpenBeforeConsent: true });
}

export const sitePages: Route[] = [
  asset('/site/logo', (call) => {
    const { logoHash, logoName } = siteOf(call.app);
    return sendBlob(call, logoHash ?? notFound('logo'), logoName, 'show');
  }),
  asset('/site/accent.css', ({ app, response }) => void response.type('css').send(accentCss(siteOf(app).colour))),
  { method: 'get', path: '/privacy', access: 'anyone', isOpenBeforeEnrolling: true, handle: showPrivacy },
  { method: 'get', path: '/terms', access: 'anyone', isOpenBeforeEnrolling: true, handle: showTerms },
  {
    method: 'post',
    path: '/terms',
    access: 'user',
    isOpenBeforeEnrolling: true,
    handle(call) {
      const version = agreedVersion(call);
      if (version) recordConsent(call.app, call.user, version);
      redirect(call, ownPath(queryText(call.request, 'next')) ?? '/');
    },
  },
];

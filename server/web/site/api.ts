import type { z } from 'zod';
import type { App } from '../../base/app.ts';
import { changeSite, siteChange, siteFields, siteOf } from '../../domain/site/site.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { siteAudits } from './audits.ts';

function describeSite(app: App): z.output<typeof siteFields> {
  const { name, contact, colour, frontPage, privacy, terms } = siteOf(app);
  return { name, contact, colour, frontPage, privacy, terms };
}

export const siteApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: '/site',
    access: 'anyone',
    name: 'getSite',
    summary: "The site's name, contact, colour and texts",
    reply: siteFields,
    handle: ({ app }) => describeSite(app),
  }),
  endpoint({
    method: 'patch',
    path: '/site',
    access: 'admin',
    name: 'changeSite',
    audit: siteAudits.change,
    summary: 'Change them. An empty text returns to the default',
    body: siteChange,
    reply: siteFields,
    handle({ app, user }, { body }) {
      changeSite(app, user, body());
      return describeSite(app);
    },
  }),
];

// Admin → LMS, and the same through the API.

import { z } from 'zod';
import { parse } from '../../base/fields.ts';
import { replaceToolKey, toolKeyId } from '../../base/lti/tool-keys.ts';
import {
  addPlatform,
  changePlatform,
  listPlatforms,
  type Platform,
  platformById,
  platformFields,
  removePlatform,
  toolAddresses,
} from '../../domain/lms/platforms.ts';
import { newRegistrationAddress } from '../../domain/lms/registration.ts';
import type { AuditAction } from '../http/audits.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { confirmFirst } from '../http/forms/confirm.ts';
import { render } from '../http/render.ts';
import { text, whole } from '../http/replies.ts';
import type { AnyCall, Call, Route } from '../http/route.ts';
import { siteAddress } from '../http/site-address.ts';

const PAGE = '/admin/lms';

const namedPlatform = ({ app, param }: AnyCall): Platform => platformById(app, param('id'));

const audits = {
  invite: { words: 'made an address for registering an LMS' },
  add: { words: 'registered an LMS' },
  change: {
    words: 'changed the LMS :id',
    subject: (call) => () => {
      const { deploymentId, siteUrl } = namedPlatform(call);
      return { 'Deployment id': deploymentId, "School's address": siteUrl };
    },
  },
  remove: { words: 'removed the LMS :id' },
  replaceKey: {
    words: "replaced the judge's key for LTI",
    subject: (call) => () => ({ Key: { opaque: toolKeyId(call.app) } }),
  },
} satisfies Record<string, AuditAction>;

function show(call: Call, registrationAddress: string | null = null): void {
  const origin = siteAddress(call);
  render(call, 'admin/lms', {
    title: 'LMS',
    platforms: listPlatforms(call.app),
    tool: toolAddresses(origin),
    isPublic: origin.startsWith('https:'),
    registrationAddress,
  });
}

export const platformPages: Route[] = [
  { method: 'get', path: PAGE, access: 'admin', handle: show },
  {
    method: 'post',
    path: `${PAGE}/address`,
    access: 'admin',
    audit: audits.invite,
    handle: (call) => show(call, newRegistrationAddress(call.app, siteAddress(call))),
  },
  adminForm(`${PAGE}/platforms`, 'admin', audits.add, ({ app, request }) => {
    addPlatform(app, parse(platformFields, request.body));
    return 'The LMS is registered.';
  }),
  adminForm(`${PAGE}/platforms/:id`, 'admin', audits.change, (call) => {
    const change = parse(platformFields.pick({ deploymentId: true, siteUrl: true }), call.request.body);
    changePlatform(call.app, namedPlatform(call), change);
    return 'The LMS is saved.';
  }),
  adminForm(`${PAGE}/platforms/:id/remove`, 'admin', audits.remove, (call) => {
    const platform = namedPlatform(call);
    const effect = `All links in ${platform.issuer} would stop working, and no more marks would be sent there. Accounts and results stay.`;
    confirmFirst(call, 'Remove the LMS', [effect]);
    removePlatform(call.app, platform);
    return 'The LMS is removed.';
  }),
  adminForm(`${PAGE}/key`, 'admin', audits.replaceKey, async ({ app }) => {
    await replaceToolKey(app);
    return 'The key is replaced. Each LMS fetches the new one by itself.';
  }),
];

const platformReply = platformFields.extend({ id: whole });

export const platformApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: '/platforms',
    access: 'admin',
    name: 'listPlatforms',
    summary: 'The registered learning management systems',
    reply: z.object({ platforms: z.array(platformReply) }),
    handle: ({ app }) => ({ platforms: listPlatforms(app) }),
  }),
  endpoint({
    method: 'post',
    path: '/platforms',
    access: 'admin',
    name: 'createPlatform',
    audit: audits.add,
    summary: 'Register an LMS by its details',
    body: platformFields,
    status: 201,
    reply: platformReply,
    handle: ({ app }, { body }) => addPlatform(app, body()),
  }),
  endpoint({
    method: 'post',
    path: '/platform-registrations',
    access: 'admin',
    name: 'createRegistrationAddress',
    audit: audits.invite,
    summary: 'Make a single-use address, by which an LMS registers itself',
    status: 201,
    reply: z.object({ url: text }),
    handle: (call) => ({ url: newRegistrationAddress(call.app, siteAddress(call)) }),
  }),
  endpoint({
    method: 'delete',
    path: '/platforms/:id',
    access: 'admin',
    name: 'deletePlatform',
    audit: audits.remove,
    summary: 'Remove an LMS, and untie its courses',
    handle: (call) => removePlatform(call.app, namedPlatform(call)),
  }),
];

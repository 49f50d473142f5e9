// A contest's staff, and the groups that they may be limited to.

import { z } from 'zod';
import { manyFromForm, parse, requiredLine } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import { findUser } from '../../domain/accounts/users.ts';
import { contestantOf } from '../../domain/contests/contestants.ts';
import { groupCode } from '../../domain/contests/groups.ts';
import { setStaffRole, staffOf, staffRoleFields } from '../../domain/contests/staff.ts';
import type { AuditAction } from '../http/audits.ts';
import { contestPage } from '../http/contest-heading-view.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { confirmFirst } from '../http/forms/confirm.ts';
import { namedContest, namedUser } from '../http/named.ts';
import { render } from '../http/render.ts';
import { text } from '../http/replies.ts';
import type { Call, Route } from '../http/route.ts';
import { staffView } from './staff-view.ts';

const CONTEST = '/contests/:contest';

const groupFields = z.strictObject({ name: requiredLine(100) });
const staffForm = z.object({ username: z.string().trim(), role: staffRoleFields.shape.role, groups: manyFromForm });

const audits = {
  appoint: { words: 'appointed staff in the contest :contest' },
  appointNamed: { words: 'appointed :username to the staff of the contest :contest' },
  dismiss: { words: 'took :username off the staff of the contest :contest' },
  group: { words: 'made a group’s code in the contest :contest' },
} satisfies Record<string, AuditAction>;

const dismiss = (call: Call): void => setStaffRole(call.app, call.user, namedContest(call), namedUser(call), null);
const makeCode = (call: Call): string =>
  groupCode(call.app, namedContest(call), parse(groupFields, call.request.body).name);

function showStaff(call: Call): void {
  render(call, 'admin/staff', { ...contestPage(call, 'Staff and groups'), ...staffView(call) });
}

export const staffPages: Route[] = [
  { method: 'get', path: `/admin${CONTEST}/staff`, access: 'organiser', handle: showStaff },
  adminForm(`/admin${CONTEST}/staff`, 'organiser', audits.appoint, (call) => {
    const { username, ...staffRole } = parse(staffForm, call.request.body);
    const user = findUser(call.app, username);
    if (!user)
      throw invalid('No account has this username. They can register, or an admin can make one.').at('username');
    const entry = contestantOf(call.app, namedContest(call).id, user.id);
    const loss = `${user.name} is a contestant here. While on the staff they would be off the scoreboard and the gradebook, and see others’ work. What they upload meanwhile would be set aside when they leave it.`;
    confirmFirst(call, 'Appoint', entry && !entry.hidden ? [loss] : []);
    setStaffRole(call.app, call.user, namedContest(call), user, staffRole);
    return `${user.name} is an ${staffRole.role} here.`;
  }),
  adminForm(`/admin${CONTEST}/staff/:username/remove`, 'organiser', audits.dismiss, (call) => {
    dismiss(call);
    return 'They are off the staff.';
  }),
  adminForm(`/admin${CONTEST}/groups`, 'organiser', audits.group, (call) => `Its join code is ${makeCode(call)}.`),
];

export const staffApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: `${CONTEST}/staff`,
    access: 'organiser',
    name: 'listStaff',
    summary: "A contest's organisers and assistants",
    reply: z.object({ staff: z.array(z.object({ username: text, name: text, role: text, groups: z.array(text) })) }),
    handle: (call) => ({ staff: staffOf(call.app, namedContest(call)) }),
  }),
  endpoint({
    method: 'put',
    path: `${CONTEST}/staff/:username`,
    access: 'organiser',
    name: 'setStaff',
    audit: audits.appointNamed,
    summary: 'Make an account an organiser or an assistant',
    body: staffRoleFields,
    handle: (call, { body }) => setStaffRole(call.app, call.user, namedContest(call), namedUser(call), body()),
  }),
  endpoint({
    method: 'delete',
    path: `${CONTEST}/staff/:username`,
    access: 'organiser',
    name: 'removeStaff',
    audit: audits.dismiss,
    summary: 'Take an account off the staff',
    handle: dismiss,
  }),
  endpoint({
    method: 'post',
    path: `${CONTEST}/groups`,
    access: 'organiser',
    name: 'makeGroupCode',
    audit: audits.group,
    summary: "Get a group's own join code",
    body: groupFields,
    status: 201,
    reply: z.object({ code: text }),
    handle: (call) => ({ code: makeCode(call) }),
  }),
];

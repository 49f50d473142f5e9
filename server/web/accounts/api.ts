import { z } from 'zod';
import { emailField } from '../../domain/accounts/addresses.ts';
import { setRegistration } from '../../domain/accounts/manage.ts';
import { digestPassword } from '../../domain/accounts/passwords.ts';
import { refuseIfMustEnrol, useCode } from '../../domain/accounts/second-factor.ts';
import { actOnProof, checkCredentials, credentials } from '../../domain/accounts/sign-in.ts';
import { issueToken, revokeToken } from '../../domain/accounts/tokens.ts';
import { identitiesOf, untie } from '../../domain/accounts/untie.ts';
import { accountFields, insertUser, newAccount, refuseTaken } from '../../domain/accounts/users.ts';
import { changeAccount } from '../../domain/contests/change-account.ts';
import { askForReset } from '../../domain/mail/ask-for-mail.ts';
import type { Mention } from '../../domain/operations/erase-mentions.ts';
import { confirmCaller, presentedToken } from '../http/caller.ts';
import { type ApiRoute, download, endpoint } from '../http/endpoint.ts';
import { namedUser } from '../http/named.ts';
import { text, whole } from '../http/replies.ts';
import { accountAudits } from './audits.ts';
import { chosenAmong, eraseNamed, mentionsOfNamed, sendOwnData } from './erasing.ts';
import { askerOf, emailForm } from './mail-pages.ts';
import { listMentions, mentionList } from './mentions.ts';
import { resetPassword, visitorOf } from './passwords.ts';

const accountChange = z
  .strictObject({
    username: accountFields.username,
    name: accountFields.name,
    affiliation: accountFields.affiliation.unwrap(),
    role: z.enum(['admin', 'setter', 'contestant']),
    disabled: z.boolean(),
  })
  .partial();

export const accountApi: ApiRoute[] = [
  endpoint({
    method: 'post',
    path: '/tokens',
    priority: 'last',
    access: 'anyone',
    name: 'createToken',
    summary: 'Get a token',
    body: credentials.extend({
      otp: z.string().max(100).optional().describe('The code of a second factor, or a recovery code.'),
    }),
    status: 201,
    reply: z.object({ token: text }),
    async handle(call, { body }) {
      const { app } = call;
      const proof = await checkCredentials(app, visitorOf(call), body());
      const token = await actOnProof(app, proof, (user) => {
        refuseIfMustEnrol(app, user);
        useCode(app, user, body().otp);
        return issueToken(app, user, 'api', 'Made with the password');
      });
      return { token };
    },
  }),
  endpoint({
    method: 'delete',
    path: '/tokens/current',
    access: 'user',
    isOpenBeforeEnrolling: true,
    name: 'revokeToken',
    summary: 'Revoke the token that makes this call',
    handle: ({ app, request }) => revokeToken(app, presentedToken(request) ?? ''),
  }),
  endpoint({
    method: 'post',
    path: '/users',
    access: 'admin',
    name: 'createUser',
    audit: accountAudits.create,
    summary: 'Create an account',
    body: newAccount.extend({ email: emailField.optional().describe('It counts as confirmed.') }),
    status: 201,
    reply: z.object({ username: text, name: text, affiliation: text }),
    async handle(call, { body }) {
      const { password, email, ...account } = body();
      refuseTaken(call.app, account.username);
      const digest = await digestPassword(password);
      confirmCaller(call);
      insertUser(call.app, { ...account, role: 'contestant' }, digest, email);
      return account;
    },
  }),
  endpoint({
    method: 'post',
    path: '/password-resets',
    priority: 'last',
    access: 'anyone',
    name: 'askForPasswordReset',
    summary: 'Mail a link for a new password. The reply is the same whether or not one is sent',
    body: emailForm,
    status: 202,
    handle: async (call, { body }) => void (await askForReset(call.app, askerOf(call), body().email)),
  }),
  endpoint({
    method: 'patch',
    path: '/users/:username',
    access: 'admin',
    name: 'changeUser',
    audit: accountAudits.change,
    summary: 'Rename, promote or disable an account',
    body: accountChange,
    handle: (call, { body }) => changeAccount(call.app, call.user, namedUser(call), body()),
  }),
  endpoint({
    method: 'post',
    path: '/users/:username/password',
    access: 'admin',
    name: 'resetPassword',
    audit: accountAudits.resetPassword,
    summary: 'Give an account a new random password',
    reply: z.object({ password: text }),
    handle: async (call) => ({ password: await resetPassword(call, namedUser(call).id) }),
  }),
  endpoint({
    method: 'get',
    path: '/users/:username/identities',
    access: 'admin',
    name: 'listIdentities',
    summary: 'The identities by which an account signs on',
    reply: z.object({ identities: z.array(z.object({ issuer: text, subject: text })) }),
    handle: (call) => ({ identities: identitiesOf(call.app, namedUser(call)) }),
  }),
  endpoint({
    method: 'delete',
    path: '/users/:username/identities',
    access: 'admin',
    name: 'untieUser',
    audit: accountAudits.untie,
    summary: 'Untie an account from single sign-on, and sign it out',
    handle: (call) => untie(call.app, call.user, namedUser(call)),
  }),
  endpoint({
    method: 'get',
    path: '/users/:username/mentions',
    access: 'admin',
    name: 'listMentions',
    summary: "An account's likely mentions in what others wrote",
    reply: mentionList,
    handle: async (call) => listMentions(call.app, await mentionsOfNamed(call)),
  }),
  endpoint({
    method: 'delete',
    path: '/users/:username',
    access: 'admin',
    name: 'eraseUser',
    audit: accountAudits.erase,
    summary: 'Erase an account, and blank its whole names in what others wrote',
    query: z.object({
      copies: z.literal('delete', 'Use delete.').optional().describe('Deletes the copies from before upgrades too.'),
      blank: z.string().optional().describe('The ids of further mentions to blank, with commas between them.'),
    }),
    reply: mentionList.extend({ blanked: whole }).describe('The mentions listed are those that stay.'),
    async handle(call, { query }) {
      const mentions = await mentionsOfNamed(call);
      const { copies, blank } = query();
      const chosen = chosenAmong(mentions, blank ? blank.split(',') : []);
      const isBlanked = ({ id, isWhole }: Mention): boolean => isWhole || chosen.has(id);
      const blanked = mentions.filter(isBlanked);
      const kept = listMentions(
        call.app,
        mentions.filter((mention) => !isBlanked(mention)),
      );
      await eraseNamed(call, blanked, copies === 'delete');
      return { blanked: blanked.length, ...kept };
    },
  }),
  download({
    method: 'get',
    path: '/account/data.zip',
    access: 'user',
    name: 'getOwnData',
    summary: 'All your own data',
    replyType: 'application/zip',
    handle: sendOwnData,
  }),
  endpoint({
    method: 'put',
    path: '/registration',
    access: 'admin',
    name: 'setRegistration',
    audit: accountAudits.setRegistration,
    summary: 'Open or close registration',
    body: z.object({ open: z.boolean() }),
    handle: ({ app }, { body }) => setRegistration(app, body().open),
  }),
];

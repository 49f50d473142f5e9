import { CONTEST } from '../contest/seed.ts';
import { admin, adminsScript, form, sending } from './senders.ts';

const api = (method: string, path: string, body: object) =>
  sending(method, `/api/v1${path}`, { who: adminsScript, body: JSON.stringify(body) });

/** The longest name, of as many words as fit. Every word of a text below begins it, and none completes it. */
const NAME = `${'aa '.repeat(32)}bbbb`;
const prepared = new WeakMap();

async function prepare(site) {
  await api('POST', '/users', { username: 'mentioned', name: NAME, password: 'a-long-password' })(site);
  for (let index = 0; index < 20; index++) {
    await api('PATCH', '/users/mentioned', { name: `${'aa '.repeat(32)}c${index}` })(site);
    for (const word of ['aa ', 'aa! '])
      await api('POST', `${CONTEST}/messages`, { text: `${index} ${word.repeat(1000)}`.slice(0, 2000) })(site);
  }
}

const withMentions = (send) => async (site) => {
  if (!prepared.has(site)) prepared.set(site, prepare(site));
  await prepared.get(site);
  return send(site);
};

const ticks = (count: number) => Array.from({ length: count }, (_, index) => `blank-${index}=on`).join('&');

const ERASE = '/admin/accounts/mentioned/erase';

export const ERASING_CASES = [
  ['More mentions than are listed', 200, withMentions(sending('GET', ERASE, { who: admin }))],
  ['Thousands of unknown mentions to blank', 409, withMentions(form(ERASE, ticks(4999), admin))],
  ['More mentions to blank than a form takes', 413, form(ERASE, ticks(6000), admin)],
  ['A search of the audit log', 200, sending('GET', `/admin/audit-log?search=${'a+'.repeat(98)}zz`, { who: admin })],
];

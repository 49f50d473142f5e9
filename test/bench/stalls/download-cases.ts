import { setTimeout as sleep } from 'node:timers/promises';
import { openUnread, statusOn } from '../../support/unread.ts';
import { CONTEST } from '../contest/seed.ts';
import { organiser, organisersScript, sending, settersScript } from './senders.ts';

const KEPT_OPEN_MS = 2000;
const FEED = `/ccs${CONTEST}/event-feed`;

/** Opens many at once and reads none. The status is that of the last, where `isLastRead`. */
export const unread =
  (count: number, path: string, who = (_site, _index) => ({}), isLastRead = false) =>
  async (site) => {
    const sockets = Array.from({ length: count }, (_, index) => openUnread(site.url, path, who(site, index)));
    const [status] = await Promise.all([isLastRead ? statusOn(sockets.at(-1)) : 'closed', sleep(KEPT_OPEN_MS)]);
    for (const socket of sockets) socket.destroy();
    return status;
  };

const get = (path: string, who = undefined) => sending('GET', path, { who });

const ownToken = (site, index: number) => site.others[index % site.others.length].api;

export const DOWNLOAD_CASES = [
  ['A package of 1,000 test cases', 200, get('/api/v1/problems/many/package.zip', settersScript)],
  ['20 gradebooks, unread', 'closed', unread(20, `${CONTEST}/gradebook.csv`, organiser)],
  ['200 scoreboards of the Contest API, unread', 'closed', unread(200, `/ccs${CONTEST}/scoreboard`)],
  ['100 followers at one address', 200, unread(100, FEED, undefined, true)],
  ['3,000 of those', 429, unread(3000, FEED, undefined, true)],
  ['1,000 followers with accounts', 200, unread(1000, FEED, ownToken, true)],
  ['1,500 of those', 503, unread(1500, FEED, ownToken, true)],
];

export const ENDED_DOWNLOAD_CASES = [
  ['200 of its results, unread', 'closed', unread(200, `${CONTEST}/results.json`)],
  ['Its event feed', 200, get(`${CONTEST}/event-feed`, organiser)],
  [
    'Publishing its answers',
    204,
    sending('PATCH', `/api/v1${CONTEST}/results`, {
      who: organisersScript,
      body: '{"thawed":true,"answersPublished":true}',
    }),
  ],
  ['Its archive', 200, get(`${CONTEST}/archive.zip`, organiser)],
  ['The key to its aliases', 200, get(`${CONTEST}/aliases.csv`, organiser)],
  ['20 archives, unread', 'closed', unread(20, `${CONTEST}/archive.zip`, organiser)],
];

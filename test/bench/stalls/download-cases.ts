import { setTimeout as sleep } from 'node:timers/promises';
import { openUnread, statusOn } from '../../support/unread.ts';
import { zipOf } from '../../support/zip.ts';
import { CONTEST } from '../contest/seed.ts';
import { admin, adminsScript, contestant, contestantsScript, file, sending } from './senders.ts';

const [UPLOADS, OUTPUTS_IN_EACH] = [30, 1000];
const KEPT_OPEN_MS = 2000;
const FEED = `/ccs${CONTEST}/event-feed`;

/** Opens many at once and reads none. The status is that of the last, where `isLastRead`. */
const unread =
  (count: number, path: string, who = (_site, _index) => ({}), isLastRead = false) =>
  async (site) => {
    const sockets = Array.from({ length: count }, (_, index) => openUnread(site.url, path, who(site, index)));
    const [status] = await Promise.all([isLastRead ? statusOn(sockets.at(-1)) : 'closed', sleep(KEPT_OPEN_MS)]);
    for (const socket of sockets) socket.destroy();
    return status;
  };

const get = (path: string, who = undefined) => sending('GET', path, { who });

let uploads = 0;

/** Its three runs bring the contestant to 30,000 outputs, in the contest that `addWideContest` makes. */
async function sendManyOutputs(site) {
  let status;
  for (let left = UPLOADS / 3; left > 0; left--, uploads++) {
    const outputs = Array.from({ length: OUTPUTS_IN_EACH }, (_, test) => [`${test}.out`, `${uploads} and ${test}`]);
    const zip = await zipOf(Object.fromEntries(outputs));
    status = await file(
      '/api/v1/contests/wide/problems/many/submissions',
      'files',
      zip,
      contestantsScript,
      'a.zip',
    )(site);
    await site.untilAllJudged();
  }
  return status;
}

const ownToken = (site, index: number) => site.others[index % site.others.length].api;

export const DOWNLOAD_CASES = [
  ['10,000 outputs of one account', 202, sendManyOutputs],
  ['Its data, with 30,000 outputs', 200, get('/account/data.zip', contestant)],
  ['Four of those, unread', 'closed', unread(4, '/account/data.zip', contestant)],
  ['100 of those, unread', 'closed', unread(100, '/account/data.zip', contestant)],
  ['A package of 1,000 test cases', 200, get('/api/v1/problems/many/package.zip', adminsScript)],
  ['20 gradebooks, unread', 'closed', unread(20, `${CONTEST}/gradebook.csv`, admin)],
  ['200 scoreboards of the Contest API, unread', 'closed', unread(200, `/ccs${CONTEST}/scoreboard`)],
  ['100 followers at one address', 200, unread(100, FEED, undefined, true)],
  ['3,000 of those', 429, unread(3000, FEED, undefined, true)],
  ['1,000 followers with accounts', 200, unread(1000, FEED, ownToken, true)],
  ['1,500 of those', 503, unread(1500, FEED, ownToken, true)],
];

export const ENDED_DOWNLOAD_CASES = [
  ['200 of its results, unread', 'closed', unread(200, `${CONTEST}/results.json`)],
  ['Its event feed', 200, get(`${CONTEST}/event-feed`, admin)],
  [
    'Publishing its answers',
    204,
    sending('PATCH', `/api/v1${CONTEST}/results`, {
      who: adminsScript,
      body: '{"thawed":true,"answersPublished":true}',
    }),
  ],
  ['Its archive', 200, get(`${CONTEST}/archive.zip`, admin)],
  ['20 archives, unread', 'closed', unread(20, `${CONTEST}/archive.zip`, admin)],
];

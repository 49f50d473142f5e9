// Staff's work in a heuristic contest. It has few submissions, but each has thousands of outputs.

import { until } from '../../support/command.ts';
import { seedValues } from '../contest/relative.ts';
import { CONTEST } from '../contest/seed.ts';
import { admin, adminsScript, endContest, form, sending } from './senders.ts';

const REJUDGE = '/api/v1/problems/low/rejudge';
const TESTS = Array.from({ length: 2000 }, (_, index) => `t${index + 1}`);

export const seedHeuristicContest = (folder: string) => seedValues(folder, 40, 5, TESTS);

const get = (path: string) => sending('GET', path, { who: admin });
const draftOf = async (site) => (await fetch(site.url + REJUDGE, { headers: adminsScript(site) })).json();

async function rejudge(site) {
  const status = await form('/admin/problems/low/rejudge', '', admin)(site);
  await until('the rejudge', async () => (await draftOf(site)).state === 'ready', 600_000);
  return status;
}

const apply = async (site) =>
  sending('POST', `${REJUDGE}/${(await draftOf(site)).id}/apply`, { who: adminsScript })(site);

/** Results are cached, so each case is sent once. */
export const HEURISTIC_CASES = [
  ['the scoreboard', 200, get(`${CONTEST}/scoreboard`)],
  ['the overview', 200, get('/admin')],
  ['the submissions', 200, get('/admin/submissions')],
  ['the class', 200, get(`/admin${CONTEST}/class`)],
  ['the statistics', 200, get(`/admin${CONTEST}/statistics`)],
  ['a rejudge', 303, rejudge],
  ['its preview', 200, get('/admin/problems/low/rejudge')],
  ['applying it', 200, apply],
  ['the end', 200, endContest(adminsScript)],
  ['the results', 200, get(`${CONTEST}/results.json`)],
  ['the event feed', 200, get(`${CONTEST}/event-feed`)],
  ['deleting the contest', 204, sending('DELETE', `/api/v1${CONTEST}`, { who: adminsScript })],
].map(([what, ...rest]) => [`400,000 outputs: ${what}`, ...rest, 1]);

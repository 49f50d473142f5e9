import { ADMIN_PASSWORD, Client } from '../../support/client.ts';
import { importSleeper, outputsFor } from '../../support/slow-programs.ts';
import { admin, file, sending } from './senders.ts';

const TEST_CASES = 20;
let contests = 0;

/** Uploads to a new contest whose checker sleeps. Their jobs are never done, so these cases come last. */
const uploadsToSleeper = (uploaders: number) => async (site) => {
  const slug = `sleepy-${++contests}`;
  const client = await Client.signedIn(site.url, 'admin', ADMIN_PASSWORD);
  await importSleeper(client, slug, 55, TEST_CASES);
  const contest = { slug, name: slug, rule: 'icpc', start: new Date().toISOString(), end: null, problems: [slug] };
  await client.api('POST', '/contests', contest);
  const [first] = Object.keys(outputsFor(TEST_CASES));
  for (const { api } of site.others.slice(0, uploaders)) {
    const status = await file(`/api/v1/contests/${slug}/problems/${slug}/submissions`, first, 'x', () => api)(site);
    if (status !== 202) return status;
  }
  return 202;
};

export const BACKLOG_CASES = [
  ['A sleeping checker in every slot', 202, uploadsToSleeper(2)],
  ['The same, with 200 uploads behind', 202, uploadsToSleeper(200)],
  ['The overview, meanwhile', 200, sending('GET', '/admin', { who: admin })],
];

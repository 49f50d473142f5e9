import { besideBare, ms, percentile, report, spread } from './figures.ts';
import { call, forSeconds, inParallel, timed } from './http.ts';
import { ANSWER } from './outputs.ts';
import { processorMsDuring } from './processes.ts';
import { checkVerdict, formWith, pageTimesDuring, post, problemPath, upload } from './traffic.ts';

const WARM_UP_SECONDS = 6;
const LARGE_BYTES = 100e6;

/** The clock stops once the last upload has its verdict. All the verdicts are checked after that. */
async function storeAndJudge(site, clients: number, seconds: number) {
  const sent = [];
  let took = 0;
  const used = await processorMsDuring(site.pid, async () => {
    took = await timed(async () => {
      await inParallel(clients, forSeconds(seconds), async () => sent.push(await upload(site)));
      await site.untilAllJudged();
    });
  });
  await inParallel(
    10,
    (turn) => turn < sent.length,
    (turn) => checkVerdict(site, sent[turn]),
  );
  return { rate: (sent.length * 1000) / took, server: used.server / sent.length, below: used.below / sent.length };
}

export async function uploads(site) {
  await storeAndJudge(site, 10, WARM_UP_SECONDS);
  for (const clients of [10, 50]) {
    const sendToBare = () => upload({ ...site, url: site.bare.url });
    const { text, own } = await besideBare(
      () => storeAndJudge(site, clients, site.seconds),
      async () => ({ rate: (await inParallel(clients, forSeconds(site.seconds), sendToBare)) / site.seconds }),
    );
    report(`Stored and judged, ${clients} clients`, text);
    report('  processor time for each', `${ms(own.server)} in the server, ${ms(own.below)} in the worker and Redis`);
  }
}

/** From a new connection each time, beside a round trip that does nothing. */
export async function verdict(site) {
  const times = [];
  const trips = [];
  const afresh = { ...site, isNew: true };
  await inParallel(1, forSeconds(site.seconds), async () => {
    times.push(await timed(async () => checkVerdict(afresh, await upload(afresh))));
    trips.push(await timed(() => call(`${site.url}/healthz`, afresh)));
  });
  report('Upload to verdict, one client', spread(times));
  report('  in round trips of /healthz', (percentile(times, 0.5) / percentile(trips, 0.5)).toFixed(1));
}

export async function largeUpload(site) {
  const body = formWith(Buffer.alloc(LARGE_BYTES, ANSWER));
  const took = [];
  const times = await pageTimesDuring(site, async () => {
    for (const person of site.others.slice(0, 3)) {
      const send = async () => {
        const { id } = await post(site.url, person, problemPath(0), body);
        await checkVerdict(site, { id, person, verdict: 'wrong-answer' });
      };
      took.push(await timed(send));
    }
  });
  report('100 MB upload to verdict', took.map(ms).join(', '));
  report('Pages meanwhile', spread(times));
}

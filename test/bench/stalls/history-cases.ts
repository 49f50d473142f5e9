// Contestants who have sent nearly all that they may, in each shape that is costly to read.

import { hash } from 'node:crypto';
import { POINT } from '../../../common/verdict.ts';
import { countedSize } from '../../../server/domain/contests/stored-outputs.ts';
import { problemNamed } from '../../../server/domain/problems/problems.ts';
import { revisionById } from '../../../server/domain/problems/revisions.ts';
import { zipOf } from '../../support/zip.ts';
import { addValuedProblem } from '../contest/relative.ts';
import { addPeople, CONTEST, seedWith, storeJudged } from '../contest/seed.ts';
import { unread } from './download-cases.ts';
import { RUNS } from './measure.ts';
import { admin, adminsScript, endContest, file, latestSubmission, sending } from './senders.ts';

const PROBLEMS = { wide: 1000, narrow: 10 };
const SHAPES = [
  { name: 'Full uploads', problem: 'wide', outputs: 1000 },
  { name: 'Single outputs', problem: 'wide', outputs: 1 },
  { name: 'Small uploads', problem: 'narrow', outputs: 10 },
];

const testNames = (count: number) => Array.from({ length: count }, (_, index) => `t${index + 1}`);

/** Each value is better than the last, so every upload changes the cell. Room is left for one upload in each run. */
function addHistory(app, contest, user, shape) {
  const problem = problemNamed(app, shape.problem);
  const { testSet } = revisionById(app, problem.revisionId);
  const size = countedSize(shape.outputs, testSet.length);
  const uploads = Math.floor(app.settings.limits.storedOutputs / size) - RUNS;
  for (let turn = 0; turn < uploads; turn++) {
    const value = 1_000_000 - turn;
    const outputs = Array.from({ length: shape.outputs }, (_, index) => {
      const test = testSet[(turn + index) % testSet.length];
      return { test, file: test.suppliedAnswer, score: value * POINT, value };
    });
    storeJudged(app, contest, { user, problem, at: contest.startAt + turn, verdict: 'accepted', outputs });
  }
  app.db.run('UPDATE contestants SET stored_outputs = ? WHERE founder_id = ?', uploads * size, user.id);
}

export const seedLongHistories = (folder: string) =>
  seedWith(
    folder,
    'points',
    Object.keys(PROBLEMS),
    (app) =>
      Promise.all(Object.entries(PROBLEMS).map(([slug, count]) => addValuedProblem(app, slug, testNames(count)))),
    async (app, contest) => {
      const others = await addPeople(app, contest, SHAPES.length);
      app.db.connection.function('digest', (text) => hash('sha256', String(text)));
      app.db.transaction(() => {
        for (const [index, shape] of SHAPES.entries()) addHistory(app, contest, others[index], shape);
        app.db.run("UPDATE results SET text_digest = digest(judging_id || ' ' || test_case_id)");
        // With these caps, an upload has to read the history.
        app.db.run('UPDATE contests SET has_default_cap = 0, outputs_per_test_case = 1e4, submissions_per_day = 1e4');
      });
      return { others };
    },
  );

function casesOf({ name, problem, outputs }, index: number) {
  const browser = (site) => site.others[index].browser;
  const script = (site) => site.others[index].api;
  const get = (path: string, who = browser) => sending('GET', path, { who });
  const address = `${CONTEST}/problems/${problem}`;
  let turn = 0;
  const upload = async (site) => {
    const text = `id,y\n1,${1000 - ++turn}\n`;
    const zip = await zipOf(Object.fromEntries(testNames(outputs).map((test) => [`${test}.out`, text])), {
      compress: false,
    });
    const status = await file(`/api/v1${address}/submissions`, 'files', zip, script, 'all.zip')(site);
    await site.untilAllJudged();
    return status;
  };
  const afterUpload = (send) => async (site) => ((await upload(site)) === 202 ? send(site) : 'refused');
  return [
    ['one more, and the board', 200, afterUpload(get(`${CONTEST}/scoreboard`))],
    ['one too many', 413, upload],
    ['the problem', 200, get(address)],
    ['the problem, by API', 200, get(`/api/v1${address}`, script)],
    ['the contest', 200, get(CONTEST)],
    ['the latest', 200, latestSubmission(browser, script)],
    ['a search', 200, get('/api/v1/submissions?verdict=wrong-answer', script)],
    ['their data', 200, get('/account/data.zip')],
    ['100 of those, unread', 'closed', unread(100, '/account/data.zip', browser)],
    ['staff’s page', 200, get(`/admin${CONTEST}/contestants/team${index}`, admin)],
  ].map(([what, ...rest]) => [`${name}: ${what}`, ...rest]);
}

export const HISTORY_CASES = [
  ...SHAPES.flatMap(casesOf),
  ['Their statistics', 200, sending('GET', `/admin${CONTEST}/statistics`, { who: admin })],
  ['Their gradebook', 200, sending('GET', `${CONTEST}/gradebook.csv`, { who: admin })],
  ['The end of their contest', 200, endContest(adminsScript), 1],
  ['Their event feed', 200, sending('GET', `${CONTEST}/event-feed`, { who: admin })],
  ['Their results', 200, sending('GET', `${CONTEST}/results.json`, { who: admin })],
];

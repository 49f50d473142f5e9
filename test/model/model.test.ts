// Plays random contests on the judge and on a plain model of the manual's rules, and holds the two equal.
// MODEL_CONTESTS says how many, and MODEL_SEED the seed of the first. A failure names its seed, and all that was done.

import { afterAll, expect, it } from 'vitest';
import { openJudge } from '../support/judge.ts';
import { ACTIONS, release } from './actions.ts';
import { checkEverything, checkScoreboards } from './checks.ts';
import { makeProblems } from './problems.ts';
import { DAY, isOver, START, ZONE } from './schedule.ts';
import { asSentToApi, diceFor, drawSettings } from './settings.ts';

const { MODEL_CONTESTS = 6, MODEL_SEED = 1 } = process.env;
const ROUNDS = { during: 4, after: 1, actions: 12 };

const site = await openJudge({}, START);
afterAll(() => site.stop());
await makeProblems(site);
const clients = { admin: site.admin, visitor: site.stranger };
for (const name of ['ada', 'bo', 'cy', 'di']) clients[name] = await site.admin.newContestant(name);
for (const client of Object.values(clients)) client.checksReplies = false;

async function setUpContest(dice, slug) {
  const fixed = { slug, name: slug, timeZone: ZONE, contestants: ['ada', 'bo', 'cy', 'di'], submissionsPerMinute: 1e6 };
  let [settings, reply] = [];
  do {
    settings = drawSettings(dice);
    reply = await site.admin.api('POST', '/contests', { ...fixed, ...asSentToApi(settings) });
  } while (reply.status === 400);
  expect(reply.status, reply.text).toBe(201);
  const entries = dice.chance(0.5)
    ? { ada: ['ada'], bo: ['bo'], Owls: ['cy', 'di'] }
    : { Foxes: ['ada', 'bo'], cy: ['cy'], di: ['di'] };
  for (const [team, members] of Object.entries(entries).filter(([, { length }]) => length > 1))
    for (const member of members) await site.admin.api('PUT', `/contests/${slug}/contestants/${member}`, { team });
  const contestants = Object.entries(entries).map(([name, members]) => ({
    ...{ name, members, uploads: [], adjustments: [] },
    ...{ extraMinutes: 0, extensions: {}, startedAt: null, isHidden: false },
  }));
  return { slug, settings, contestants, now: START, isReleased: false, isPracticeAllowed: false };
}

async function playRounds(game, rounds) {
  const { dice, contest } = game;
  for (let turn = 1; turn <= rounds * ROUNDS.actions; turn++) {
    await dice.pick(ACTIONS)(game);
    site.clock.frozenAt = contest.now;
    // More time after the release hides the results again.
    contest.isReleased &&= isOver(contest);
    if (turn % ROUNDS.actions === 0) await checkEverything(game);
    else if (dice.chance(0.15)) await checkScoreboards(game);
  }
}

async function play(game) {
  const { dice, contest } = game;
  await playRounds(game, ROUNDS.during);
  contest.now = site.clock.frozenAt = Math.max(contest.now, contest.settings.end + dice.pick([0, DAY, 4 * DAY]));
  await release(game);
  await checkEverything(game);
  await playRounds(game, ROUNDS.after);
}

const seeds = Array.from({ length: Number(MODEL_CONTESTS) }, (_, index) => Number(MODEL_SEED) + index);

it.each(seeds)('the contest of seed %i agrees with the model', async (seed) => {
  site.clock.frozenAt = START;
  const dice = diceFor(seed);
  const contest = await setUpContest(dice, `contest-${seed}`);
  const story = [JSON.stringify(asSentToApi(contest.settings))];
  const log = (audit) => story.push(`${new Date(contest.now).toISOString()} ${audit}`);
  try {
    await play({ dice, contest, clients, log });
  } catch (error) {
    error.message += `\n${story.join('\n')}\nIt is now ${new Date(contest.now).toISOString()}.`;
    throw error;
  } finally {
    // Or it would keep its problems closed in the next contest, once that is over.
    await site.admin.api('DELETE', `/contests/${contest.slug}`);
  }
});

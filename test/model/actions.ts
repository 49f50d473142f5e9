// What contestants and staff do at random. Each action goes to the judge, holds its reply to the model, and updates the model.

import { expect } from 'vitest';
import {
  countsOf,
  DAY,
  endOfStep,
  HOUR,
  hasEnded,
  isInTime,
  isOver,
  isPaused,
  MINUTE,
  takesUploads,
  timesOf,
} from './schedule.ts';
import { asSentToApi, changedSettings } from './settings.ts';

const textsOf = (outputs) => Object.entries(outputs).map(([test, { text }]) => [test, text]);

/** The earlier upload that this one only repeats. Where the last one counts, a repeat of a replaced upload is news. */
function sameUpload(contest, problem, earlier, outputs) {
  const same = earlier.findLast((one) => `${textsOf(one.outputs)}` === `${textsOf(outputs)}`);
  const replaces = (one) =>
    one.id > same.id && (contest.settings.wholeSubmissions || Object.keys(outputs).some((test) => one.outputs[test]));
  return same && !(countsOf(contest, problem) === 'last' && earlier.some(replaces)) ? same : null;
}

async function upload({ dice, contest, clients, log }) {
  const who = dice.pick(contest.contestants);
  const problem = dice.pick(contest.settings.problems);
  const tests = Object.keys(problem.tests);
  const wasInTime = isInTime(contest, who, problem, contest.now);
  const earlier = who.uploads.filter(
    (one) => one.slug === problem.slug && one.wasInTime === wasInTime && !one.isSetAside,
  );
  const outputs = {};
  for (const test of dice.chance(0.6) ? tests : [dice.pick(tests)]) {
    const output = problem.output(dice, problem.tests[test]);
    outputs[test] = { ...output, isRepeat: earlier.some((one) => one.outputs[test]?.text === output.text) };
  }
  const client = clients[dice.pick(who.members)];
  log(`${who.name} sends ${JSON.stringify(textsOf(outputs))} for ${problem.slug}`);
  const same = sameUpload(contest, problem, earlier, outputs);
  const status = !takesUploads(contest, who, problem) ? 403 : !same && isPaused(contest, who, problem) ? 429 : 202;
  const reply = await client.send(`${contest.slug}/${problem.slug}`, Object.fromEntries(textsOf(outputs)));
  expect(reply.status, reply.text).toBe(status);
  if (status !== 202) return;
  expect(reply.body.repeated).toBe(same !== null);
  const judged = await clients.admin.verdictOf(reply);
  expect(judged.outputs.map(({ verdict }) => verdict)).toEqual(Object.values(outputs).map(({ verdict }) => verdict));
  if (!same) who.uploads.push({ id: reply.body.id, slug: problem.slug, at: contest.now, wasInTime, outputs });
}

/** Often to just before or after a moment at which the rules turn. */
function wait({ dice, contest }) {
  const { problems, late, freeze } = contest.settings;
  const turns = contest.contestants
    .flatMap((who) => problems.map((problem) => timesOf(contest, who, problem)))
    .flatMap(({ opens, due, closes }) => [
      opens,
      due,
      closes,
      freeze,
      ...(late ?? []).map((one) => endOfStep(due, one)),
    ]);
  const next = Math.min(...turns.filter((at) => at > contest.now + 30 * MINUTE), contest.now + DAY);
  contest.now = dice.chance(0.45)
    ? next + dice.pick([-30 * MINUTE, -1, 0, 1, 30 * MINUTE])
    : contest.now + dice.pick([1000, MINUTE, 7 * MINUTE, 2 * HOUR]);
}

async function startClock({ dice, contest, clients, log }) {
  const who = contest.contestants.find(({ startedAt }) => !startedAt && dice.chance(0.7));
  if (!who || !contest.settings.durationMinutes || contest.now >= contest.settings.end) return;
  log(`${who.name} starts`);
  expect((await clients[dice.pick(who.members)].api('POST', `/contests/${contest.slug}/start`)).status).toBe(204);
  who.startedAt = contest.now;
}

async function choose({ dice, contest, clients, log }) {
  const who = dice.pick(contest.contestants);
  const one = dice.pick(who.uploads);
  if (!one || contest.settings.counts !== 'chosen') return;
  const problem = contest.settings.problems.find(({ slug }) => slug === one.slug);
  const own = timesOf(contest, who);
  const onProblem = timesOf(contest, who, problem);
  log(`${who.name} ${one.isChosen ? 'takes the mark off' : 'chooses'} ${one.id}`);
  const { status } = await clients[who.members[0]].api(
    one.isChosen ? 'DELETE' : 'PUT',
    `/submissions/${one.id}/chosen`,
  );
  expect(status === 403).toBe(contest.now >= Math.max(own.closes, onProblem.closes));
  if (status === 204) one.isChosen = !one.isChosen;
  expect(who.uploads.filter(({ slug, isChosen }) => slug === one.slug && isChosen).length).toBeLessThan(3);
}

async function changeSettings({ dice, contest, clients, log }) {
  const settings = changedSettings(dice, contest.settings);
  const { status, text } = await clients.admin.api('PATCH', `/contests/${contest.slug}`, asSentToApi(settings));
  expect([200, 400], text).toContain(status);
  if (status !== 200) return;
  log(`the settings become ${JSON.stringify(asSentToApi(settings))}`);
  contest.settings = settings;
}

async function changeEntry({ dice, contest, clients, log }) {
  const who = dice.pick(contest.contestants);
  const { slug } = dice.pick(contest.settings.problems);
  const change = dice.pick([
    { extensions: { [slug]: dice.pick([0, 90, 1440, 4320]) } },
    { extensions: { [slug]: dice.pick([1440, 4320]) } },
    { extraMinutes: dice.pick([0, 45, 1440]) },
    { hidden: !who.isHidden },
  ]);
  log(`${who.name} gets ${JSON.stringify(change)}`);
  const reply = await clients.admin.api('PUT', `/contests/${contest.slug}/contestants/${who.members[0]}`, change);
  expect(reply.status, reply.text).toBe(204);
  Object.assign(who.extensions, change.extensions);
  who.extraMinutes = change.extraMinutes ?? who.extraMinutes;
  who.isHidden = change.hidden ?? who.isHidden;
}

async function setAside({ dice, contest, clients, log }) {
  const one = dice.pick(dice.pick(contest.contestants).uploads);
  if (!one) return;
  log(`${one.id} ${one.isSetAside ? 'counts again' : 'is set aside'}`);
  const [method, body] = one.isSetAside ? ['DELETE'] : ['PUT', { reason: 'Copied' }];
  expect((await clients.admin.api(method, `/submissions/${one.id}/set-aside`, body)).status).toBe(204);
  Object.assign(one, { isSetAside: !one.isSetAside, isChosen: false });
}

async function adjust({ dice, contest, clients, log }) {
  const who = dice.pick(contest.contestants);
  const { slug } = dice.pick(contest.settings.problems);
  const amount = dice.pick([-40, 5]);
  const isRefused = contest.settings.rule === 'value';
  log(`${who.name} is adjusted by ${amount} on ${slug}`);
  const path = `/contests/${contest.slug}/contestants/${who.members[0]}/adjustments`;
  expect((await clients.admin.api('POST', path, { problem: slug, amount, reason: 'Appeal' })).status).toBe(
    isRefused ? 400 : 201,
  );
  if (isRefused) return;
  who.adjustments.push({ slug, at: contest.now, [contest.settings.rule === 'icpc' ? 'minutes' : 'points']: amount });
}

export async function release({ contest, clients, log }) {
  log('the results are to be released, and practice allowed');
  const open = async (body) => (await clients.admin.api('PATCH', `/contests/${contest.slug}/results`, body)).status;
  expect(await open({ thawed: true })).toBe(isOver(contest) ? 204 : 409);
  expect(await open({ practiceAllowed: true })).toBe(hasEnded(contest) ? 204 : 409);
  contest.isReleased = isOver(contest);
  contest.isPracticeAllowed ||= hasEnded(contest);
}

const often = (times, action) => Array(times).fill(action);

export const ACTIONS = [
  ...often(16, upload),
  ...often(6, wait),
  ...often(3, startClock),
  ...often(3, choose),
  ...often(3, changeSettings),
  ...often(3, changeEntry),
  setAside,
  adjust,
  release,
];

import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';

/** Reads a live feed from a token until it has caught up, or is cut off after `most` events. */
export async function readLive(url, { token, authorization, most = Number.POSITIVE_INFINITY } = {}) {
  const response = await fetch(`${url}/event-feed${token ? `?since_token=${token}` : ''}`, {
    headers: authorization ? { authorization } : {},
  });
  const input = Readable.fromWeb(response.body);
  const events = [];
  for await (const line of createInterface({ input })) {
    if (!line || !response.ok || events.length >= most) break;
    events.push(JSON.parse(line));
  }
  input.on('error', () => {}).destroy();
  return { status: response.status, events };
}

/** Follows a feed as the ICPC's ContestModel does. It never reloads: after a 400 it merges the new feed into the old. */
export class MergingFollower {
  events = [];
  restarts = 0;
  #token;

  async catchUp(url, authorization) {
    const { status, events } = await readLive(url, { token: this.#token, authorization });
    if (status === 400) {
      this.restarts += 1;
      this.#token = undefined;
      return this.catchUp(url, authorization);
    }
    this.events.push(...events);
    this.#token = events.at(-1)?.token ?? this.#token;
  }
}

/** By type and id, the last word on each object. */
export function merged(events) {
  const model = {};
  for (const { type, id, data } of events) {
    if (Array.isArray(data)) model[type] = Object.fromEntries(data.map((one) => [one.id, one]));
    else if (data) model[type] = { ...model[type], [id]: data };
    else delete model[type]?.[id];
  }
  return Object.fromEntries(Object.entries(model).filter(([, objects]) => Object.keys(objects).length > 0));
}

/** Ranks by team, as that model gives them: its times are whole minutes. */
export function ranksIn({ contest, teams = {}, submissions = {}, judgements = {}, 'judgement-types': types }) {
  const { start_time: start, scoreboard_type: type, penalty_time: penaltyTime = '0:00' } = contest.null;
  const [hours, minutes] = penaltyTime.split(':').map(Number);
  const keys = Object.keys(teams).map((team) => {
    const cells = new Map();
    const own = Object.values(submissions).filter(({ team_id }) => team_id === team);
    for (const { id, problem_id: problem, time } of own.sort((a, b) => a.time.localeCompare(b.time))) {
      const { judgement_type_id: typeId, score = 1 } = judgements[id] ?? {};
      const cell = cells.get(problem) ?? { score: 0, minute: 0, wrong: 0 };
      const minute = Math.floor((Date.parse(time) - Date.parse(start)) / 60_000);
      if (types[typeId]?.solved && score > cell.score) Object.assign(cell, { score, minute });
      else if (types[typeId]?.penalty && cell.score === 0) cell.wrong += 1;
      cells.set(problem, cell);
    }
    const scoring = [...cells.values()].filter(({ score }) => score > 0);
    const sum = (of) => scoring.reduce((total, cell) => total + of(cell), 0);
    const penalty = type === 'score' ? 0 : sum(({ minute, wrong }) => minute + wrong * (60 * hours + minutes));
    return [team, [-sum(({ score }) => score), penalty, Math.max(0, ...scoring.map(({ minute }) => minute))]];
  });
  const isAhead = (a, b) => (a[0] - b[0] || a[1] - b[1] || a[2] - b[2]) < 0;
  return Object.fromEntries(keys.map(([team, key]) => [team, 1 + keys.filter(([, one]) => isAhead(one, key)).length]));
}

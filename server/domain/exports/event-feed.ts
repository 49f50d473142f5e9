import { duration } from '../../../common/format.ts';
import { highestScore } from '../../../common/values.ts';
import { POINT } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { hasArrivals } from '../contests/arrivals.ts';
import type { Contestant } from '../contests/contestants.ts';
import { contestantById } from '../contests/contestants.ts';
import type { Contest } from '../contests/contests.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { lastDeadline } from '../contests/schedule.ts';
import { criteriaFor } from '../problems/model.ts';
import { secretTestCases } from '../problems/revisions.ts';
import type { TestCase } from '../problems/versions.ts';
import { groupedScore } from '../standings/grouped-score.ts';
import { isUndecided, type Sent } from '../standings/history.ts';
import { readHistory } from '../standings/read-history.ts';
import { ruleOf } from '../standings/rules.ts';
import type { Standings } from '../standings/standings.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';
import { foldTries, type Try } from '../standings/tries.ts';
import { whatCounts } from '../standings/what-counts.ts';
import { JUDGEMENT_TYPES, PART_SCORE } from './judgement-types.ts';

export interface FeedEvent {
  type: string;
  id: string | null;
  data: object;
}

/** Only this much of each is held while they are sorted. Its events are made as they are sent. */
interface FedTry extends Omit<Try, 'kind'> {
  typeId: string;
  team: string;
  problem: string;
  score: number;
  isJudged: boolean;
}

const LANGUAGE = { id: 'output', name: 'Output files', entry_point_required: false, extensions: ['out'] };

/** Finer than the scoreboard shows, as readers add problems' scores up themselves. */
const fedPoints = (score: number): number => Number((score / POINT).toFixed(9));
const isScored = (contest: Contest): boolean => ruleOf(contest).feed.type === 'score';
const absolute = (at: number): string => new Date(at).toISOString();
const relative = (ms: number): string => `${duration(ms)}.${String(ms % 1000).padStart(3, '0')}`;
const event = <Data extends { id: string }>(type: string, data: Data): FeedEvent => ({ type, id: data.id, data });

/** A username where the specification allows it as an id. No username starts with an underscore. */
const teamId = ({ username, founderId }: Contestant): string =>
  /^[\w.-]{0,35}[\w-]$/.test(username) ? username : `_${founderId}`;

/** An ended contest as a Contest API 2026-01 event feed, with the results from the freeze. */
export async function eventFeed(app: App, standings: Standings, group: string): Promise<Iterable<FeedEvent>> {
  const { contest, problems } = standings;
  const facts = problems.map((problem) => testSetFacts(app, problem, contest));
  const organizations = new Map<string, string>();
  const teams: FeedEvent[] = [];
  const tries: FedTry[] = [];
  // Asked first, so that an upload is either still arriving or among the results that are read.
  let isSettled = !hasArrivals(app, contest);
  await standings.catchUp();

  await inSlices([...standings.within(group).board.rows], (row) => {
    const contestant = contestantById(app, row.id);
    const team = teamId(contestant);
    if (row.affiliation && !organizations.has(row.affiliation))
      organizations.set(row.affiliation, `org-${organizations.size + 1}`);
    teams.push(
      event('teams', {
        id: team,
        label: row.username,
        name: row.name,
        organization_id: organizations.get(row.affiliation),
      }),
    );
    const history = readHistory(app, contest, contestant, standings.audience);
    facts.forEach((testSet, index) => {
      const problem = problems[index];
      const sent = new Map(history.get(problem?.id ?? 0)?.map((submission) => [submission.id, submission]));
      let scoreBefore = 0;
      for (const { submissionId: id, at, kind } of foldTries(whatCounts([...sent.values()], testSet), testSet)) {
        const { outputs } = sent.get(id) as Sent;
        // An attempt whose time ran out appears as a wrong submission with no files.
        if (outputs.length === 0 && kind !== 'penalty') continue;
        // Readers keep the highest score that they are given, so one that fell later is given as it ended.
        const cell = row.cells[index];
        const score = Math.min(cell?.steps.findLast((step) => step.at <= at)?.score ?? 0, cell?.score ?? 0);
        const isJudged = outputs.every(({ verdict }) => verdict !== null);
        isSettled &&= isJudged && !(kind === 'pending' && outputs.some(isUndecided));
        const gains = isScored(contest) && isJudged && score > scoreBefore;
        if (gains) scoreBefore = score;
        const typeId = (gains && kind !== 'solved' ? PART_SCORE : JUDGEMENT_TYPES[kind]).id;
        tries.push({ submissionId: id, at, typeId, team, problem: problem?.slug ?? '', score, isJudged });
      }
    });
  });

  tries.sort((a, b) => a.at - b.at || a.submissionId - b.submissionId);
  return (function* (): Iterable<FeedEvent> {
    yield contestEvent(app, standings);
    yield* Object.values(JUDGEMENT_TYPES).map((type) => event('judgement-types', type));
    if (isScored(contest)) yield event('judgement-types', PART_SCORE);
    yield event('languages', LANGUAGE);
    yield* problemEvents(app, standings);
    yield* [...organizations].map(([name, id]) => event('organizations', { id, name }));
    yield* teams;
    for (const one of tries) yield* tryEvents(contest, one);
    yield stateEvent(app, standings, isSettled);
  })();
}

function* tryEvents(
  contest: Contest,
  { submissionId, at, typeId, team, problem, score, isJudged }: FedTry,
): Iterable<FeedEvent> {
  const isExpiry = submissionId < 0;
  const id = isExpiry ? `expired${submissionId}` : `${submissionId}`;
  const [time, contestTime] = [absolute(contest.startAt + at), relative(at)];
  const files = isExpiry
    ? []
    : [{ href: `submissions/${id}/outputs.zip`, filename: 'outputs.zip', mime: 'application/zip' }];
  yield event('submissions', {
    id,
    language_id: LANGUAGE.id,
    problem_id: problem,
    team_id: team,
    time,
    contest_time: contestTime,
    files,
  });
  if (!isJudged) return;
  yield event('judgements', {
    id,
    submission_id: id,
    judgement_type_id: typeId,
    start_time: time,
    start_contest_time: contestTime,
    end_time: time,
    end_contest_time: contestTime,
    score: isScored(contest) ? fedPoints(score) : undefined,
  });
}

/** Extra time counts towards the duration, since readers drop submissions from after the end. */
function contestEvent(app: App, { contest }: Standings): FeedEvent {
  const end = lastDeadline(app, contest);
  const { feed } = ruleOf(contest);
  const penalty = feed.type === 'pass-fail' ? relative(feed.penaltyMinutes * 60_000) : undefined;
  const scoring = { scoreboard_type: feed.type, penalty_time: penalty };
  const times = {
    start_time: absolute(contest.startAt),
    duration: relative(end - contest.startAt),
    scoreboard_freeze_duration: contest.freezeAt === null ? undefined : relative(end - contest.freezeAt),
  };
  return { type: 'contest', id: null, data: { id: contest.slug, name: contest.name, ...times, ...scoring } };
}

function problemEvents(app: App, { contest, problems, board }: Standings): FeedEvent[] {
  return problems.map((problem, ordinal) => {
    const tests = secretTestCases(revisionPlayed(app, problem));
    const [facts, { rules }] = [testSetFacts(app, problem, contest), revisionPlayed(app, problem)];
    const worthOf = ({ settings }: TestCase): number =>
      board.rule.worthOf({ maxScore: highestScore(criteriaFor(rules, settings)) }, facts) ?? 0;
    const perfect = new Map(tests.map((test) => [test.testCaseId, { score: worthOf(test), accepted: true }]));
    // Where scores are unbounded, the best that anybody reached stands in for the maximum.
    const highest = board.rows.reduce(
      (most, { cells }) => Math.max(most, cells[ordinal]?.score ?? 0),
      groupedScore(perfect, { secret: facts.secret, groups: board.rule.combinesGroups ? facts.groups : [] }),
    );
    return event('problems', {
      id: problem.slug,
      label: problem.label,
      name: problem.title,
      ordinal,
      test_data_count: tests.length,
      max_score: isScored(contest) ? fedPoints(highest) : undefined,
    });
  });
}

function stateEvent(app: App, { contest }: Standings, isSettled: boolean): FeedEvent {
  const { startAt, freezeAt, thawedAt } = contest;
  const now = app.clock();
  const thawed = freezeAt !== null && thawedAt !== null ? absolute(thawedAt) : null;
  const data = {
    started: absolute(startAt),
    frozen: freezeAt === null ? null : absolute(freezeAt),
    ended: absolute(lastDeadline(app, contest)),
    thawed,
    finalized: isSettled ? absolute(now) : null,
    end_of_updates: isSettled && (freezeAt === null || thawed) ? absolute(now + 1) : null,
  };
  return { type: 'state', id: null, data };
}

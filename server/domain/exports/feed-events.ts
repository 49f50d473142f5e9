import { createHash } from 'node:crypto';
import { duration } from '../../../common/format.ts';
import { POINT } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { titleForAll } from '../contests/access.ts';
import { findContestant } from '../contests/contestants.ts';
import type { Contest } from '../contests/contests.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { lastDeadline, phaseOf } from '../contests/schedule.ts';
import { secretTestCases } from '../problems/revisions.ts';
import { adjustmentsAt, adjustmentsOf, cellOf } from '../standings/adjustments.ts';
import type { Row } from '../standings/board.ts';
import { fullScore } from '../standings/full-score.ts';
import type { SubmissionRecord, TestSetFacts } from '../standings/history.ts';
import type { Audience } from '../standings/mask.ts';
import { readHistory } from '../standings/read-history.ts';
import { adjusted } from '../standings/rule.ts';
import { ruleOf } from '../standings/rules.ts';
import type { Standings } from '../standings/standings.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';
import { foldTries, type Try } from '../standings/tries.ts';
import { whatCounts } from '../standings/what-counts.ts';
import { fedAwardsOf } from './awards.ts';
import { JUDGEMENT_TYPES, PART_SCORE } from './judgement-types.ts';

export interface FeedEvent {
  type: string;
  id: string | null;
  data: object;
}

/** The little of a try that stays in memory for sorting. Its events are made as they are sent. */
export interface FedTry extends Omit<Try, 'kind'> {
  typeId: string;
  team: string;
  problem: string;
  score: number;
  isJudged: boolean;
}

const MAX_ID_LENGTH = 36;
const LANGUAGE = { id: 'output', name: 'Output files', entry_point_required: false, extensions: ['out'] };

/** Finer than the scoreboard shows, as readers add problems' scores up themselves. */
export const fedPoints = (score: number): number => Number((score / POINT).toFixed(9));
export const isScored = (contest: Contest): boolean => ruleOf(contest).feed.type === 'score';
const absolute = (at: number): string => new Date(at).toISOString();
export const relative = (ms: number): string => `${duration(ms)}.${String(ms % 1000).padStart(3, '0')}`;
const event = <Data extends { id: string }>(type: string, data: Data): FeedEvent => ({ type, id: data.id, data });

/** A username where the specification allows it as an id. No username is an underscore and a number. */
export const teamId = ({ username, id }: Row): string =>
  /^(?![.-])[\w.-]{0,35}[\w-]$/.test(username) ? username : `_${id}`;

/** An id for an organisation or a group, which has only a name. */
export const idFor = (name: string): string => createHash('sha256').update(name).digest('hex').slice(0, 12);

/** Followers rank for themselves, by scores that never fall and depend on nobody else's. */
export const canBeFollowed = ({ board, facts }: Standings): boolean =>
  !board.rule.acrossField && facts.every(({ counts, isBlind }) => counts === 'best' && !isBlind);

/** What several teams may share comes before the team. */
export function teamEvents(row: Row): { shared: FeedEvent[]; team: FeedEvent } {
  const [organization, group] = [row.affiliation, row.group].map((name) =>
    name ? { id: idFor(name), name } : undefined,
  );
  return {
    shared: [organization && event('organizations', organization), group && event('groups', group)].flatMap(
      (one) => one ?? [],
    ),
    team: event('teams', {
      id: teamId(row),
      label: row.username,
      name: row.name,
      organization_id: organization?.id,
      group_ids: group && [group.id],
    }),
  };
}

/**
 * A row's submissions, as `audience` may know them. Without `wantsResults`, all are listed, and none as judged.
 * So it is under the value rule, as followers can rank only by points.
 */
export function triesOf(app: App, standings: Standings, audience: Audience, row: Row, wantsResults: boolean): FedTry[] {
  const { contest, problems, facts } = standings;
  const contestant = findContestant(app, row.id);
  const withResults = wantsResults && !standings.board.rule.byValue;
  const history = contestant ? readHistory(app, contest, contestant, audience) : new Map<number, SubmissionRecord[]>();
  return problems.flatMap((problem, index) => {
    const all = history.get(problem.id) ?? [];
    const testSet = facts[index] as TestSetFacts;
    const sent = new Map(all.map((submission) => [submission.id, submission]));
    // From this very history, as the row may be a moment older. A score that depends on the field is given only when final.
    const own = adjusted(
      cellOf(
        standings.board.rule,
        all,
        testSet,
        adjustmentsAt(adjustmentsOf(app, contest, row.id, audience), problem.id),
      ),
    );
    const cell = standings.board.rule.acrossField ? row.cells[index] : own;
    let scoreBefore = 0;
    let isWaiting = false;
    return foldTries(withResults ? whatCounts(all, testSet) : all, testSet).flatMap(
      ({ submissionId, at, kind }): FedTry[] => {
        const { outputs } = sent.get(submissionId) as SubmissionRecord;
        // An attempt whose time ran out appears as a wrong submission with no files.
        if (outputs.length === 0 && (kind !== 'penalty' || !withResults)) return [];
        // Readers keep the highest score that they are given, so one that fell later is given as it ended.
        const score = Math.min(cell?.steps.findLast((step) => step.at <= at)?.score ?? 0, cell?.score ?? 0);
        // What a try means depends on those before it.
        isWaiting ||= !withResults || outputs.some(({ verdict }) => verdict === null);
        const gains = isScored(contest) && score > scoreBefore;
        if (gains) scoreBefore = score;
        const typeId = (gains && kind !== 'solved' ? PART_SCORE : JUDGEMENT_TYPES[kind]).id;
        return [{ submissionId, at, typeId, team: teamId(row), problem: problem.slug, score, isJudged: !isWaiting }];
      },
    );
  });
}

/** All that teams and submissions refer to. The public may share staff's standings, so those do not tell the audience. */
export function headEvents(app: App, standings: Standings, audience: Audience): FeedEvent[] {
  const { contest } = standings;
  const types = [...Object.values(JUDGEMENT_TYPES), ...(isScored(contest) ? [PART_SCORE] : [])];
  return [
    contestEvent(app, contest),
    ...types.map((type) => event('judgement-types', type)),
    event('languages', LANGUAGE),
    ...(phaseOf(app, contest) === 'scheduled' ? [] : problemEvents(app, standings, audience)),
  ];
}

function awardId(kind: string, of: string): string {
  const plain = of ? `${kind}-${of}` : kind;
  return kind === 'group-winner' || plain.length > MAX_ID_LENGTH ? `${kind}-${idFor(of)}` : plain;
}

/** A group's feed has those of the whole contest's awards that went to it. */
export const awardEvents = (standings: Standings, group = ''): FeedEvent[] =>
  fedAwardsOf(standings).flatMap(({ kind, of, citation, rows }) => {
    const teams = rows.filter((row) => !group || row.group === group);
    return group && teams.length === 0
      ? []
      : event('awards', { id: awardId(kind, of), citation, team_ids: teams.map(teamId) });
  });

/** `api` is the address of the judge's own API, from the feed's. */
export function* tryEvents(
  contest: Contest,
  { submissionId, at, typeId, team, problem, score, isJudged }: FedTry,
  api = '',
): Iterable<FeedEvent> {
  const isExpiry = submissionId < 0;
  const id = isExpiry ? `expired${submissionId}` : `${submissionId}`;
  const time = absolute(contest.startAt + at);
  const contestTime = relative(at);
  const files = isExpiry
    ? []
    : [{ href: `${api}submissions/${id}/outputs.zip`, filename: 'outputs.zip', mime: 'application/zip' }];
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
export function contestEvent(app: App, contest: Contest): FeedEvent {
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

function problemEvents(app: App, { contest, problems, board }: Standings, audience: Audience): FeedEvent[] {
  return problems.map((problem, ordinal) => {
    const tests = secretTestCases(revisionPlayed(app, problem));
    // Where scores are unbounded, the best that anybody reached serves as the maximum.
    const highest = (board.rule.byValue ? [] : board.rows).reduce(
      (most, { cells }) => Math.max(most, cells[ordinal]?.score ?? 0),
      fullScore(app, board.rule, problem, testSetFacts(app, problem, contest)) ?? 0,
    );
    return event('problems', {
      id: problem.slug,
      label: problem.label,
      name: audience === 'staff' ? problem.title : titleForAll(app, contest, problem),
      ordinal,
      test_data_count: tests.length,
      max_score: isScored(contest) ? fedPoints(highest) : undefined,
    });
  });
}

export function stateEvent(app: App, contest: Contest, isFinal: boolean): FeedEvent {
  const { startAt, freezeAt, thawedAt } = contest;
  const past = (at: number | null): string | null => (at !== null && at <= app.clock() ? absolute(at) : null);
  const end = lastDeadline(app, contest);
  const thawed = freezeAt === null ? null : past(thawedAt);
  const data = {
    started: past(startAt),
    frozen: past(freezeAt),
    ended: past(end),
    thawed,
    finalized: isFinal ? absolute(end + 1) : null,
    end_of_updates: isFinal && (freezeAt === null || thawed) ? absolute(Math.max(end + 1, thawedAt ?? 0) + 1) : null,
  };
  return { type: 'state', id: null, data };
}

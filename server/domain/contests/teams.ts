// Each change is one transaction with nothing awaited, so two at the same instant cannot overfill a team.

import { z } from 'zod';
import { inEnglishOr, say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { requiredLine } from '../../base/fields.ts';
import { caseless } from '../../base/plain-text.ts';
import { conflict, invalid, Refusal } from '../../base/refusal.ts';
import { readableSecret } from '../accounts/passwords.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { contestBarrier } from './access.ts';
import {
  type Contestant,
  contestantOf,
  dropEntry,
  enter,
  findContestants,
  memberIds,
  teamWithCode,
} from './contestants.ts';
import { type Contest, problemsOf } from './contests.ts';
import { putInGroup } from './groups.ts';
import { countGuess, plainCode } from './join.ts';
import { passOnHints } from './opened-hints.ts';
import { phaseOf } from './schedule.ts';

/** Each change is told to the event feed's followers, who keep all that they are told. */
const MAX_TEAM_CHANGES = 20;

export const teamFields = z.object({ name: requiredLine(100) });

/** A new team cannot take another's name, but older data may hold both. An exact spelling then means that team alone. */
export function teamsNamed(app: App, contest: Contest, name: string): Contestant[] {
  const sql = 'SELECT id FROM contestants WHERE contest_id = ? AND caseless_team_name = ?';
  const teams = name ? findContestants(app, app.db.column<number>(sql, contest.id, caseless(name))) : [];
  const exact = teams.filter((team) => team.name === name);
  return exact.length > 0 ? exact : teams;
}

export const whichTeam = (teams: Contestant[]): string =>
  `That name fits the teams ${teams.map(({ name }) => name).join(' and ')}. Use one team's exact spelling, or rename one.`;

const HAS_WORK = `SELECT 1 FROM contestants c WHERE id = ? AND (started_at IS NOT NULL
  OR EXISTS (SELECT 1 FROM submissions WHERE contestant_id = c.id) OR EXISTS (SELECT 1 FROM attempts WHERE contestant_id = c.id)
  OR EXISTS (SELECT 1 FROM adjustments WHERE contestant_id = c.id AND taken_back_at IS NULL))`;

const hasWork = ({ db }: App, { id }: Contestant): boolean => db.exists(HAS_WORK, id);

/** Whether only staff can still change who is in it. */
export const isSettled = (app: App, team: Contestant): boolean => team.hasSeenProblem || hasWork(app, team);

function refuseIfSettled(app: App, team: Contestant | null): void {
  if (team?.teamCode && isSettled(app, team))
    throw new Refusal(
      409,
      'team-settled',
      say('{team} has seen a problem, so only the organisers can change it.', { team: team.name }),
    );
}

export function noteProblemSeen({ db }: App, team: Contestant | null): void {
  if (team?.teamCode && !team.hasSeenProblem)
    db.run('UPDATE contestants SET has_seen_problem = 1 WHERE id = ?', team.id);
}

/** Takes an account out of its entry, which goes too if nobody is left in it. */
function withdraw(app: App, contest: Contest, user: User, entry: Contestant): void {
  const { db } = app;
  const [heir] = memberIds(app, entry.id).filter((id) => id !== user.id);
  if (!heir && hasWork(app, entry))
    throw conflict(
      inEnglishOr(
        `${user.username} has begun ${entry.teamCode ? `as the last member of ${entry.name}` : 'alone'}, and that entry would be lost. An admin can remove it first, or others can be moved to it.`,
        say('You have begun alone, so only the organisers can make a team of you.'),
      ),
    );
  db.run('DELETE FROM members WHERE user_id = ? AND contest_id = ?', user.id, contest.id);
  if (!heir) dropEntry(app, entry.id);
  else if (entry.founderId === user.id) db.run('UPDATE contestants SET founder_id = ? WHERE id = ?', heir, entry.id);
}

function refuseUnfit(app: App, contest: Contest, user: User): void {
  if (problemsOf(app, contest).some((problem) => problem.ownerId === user.id))
    throw conflict(`${user.username} has set one of its problems, and cannot be in a team.`);
  if (contest.teamSize === 1) throw conflict(say('This contest is not played in teams.'));
  if (may(user, 'assist', contest)) throw conflict(`${user.username} is on the staff, and cannot be in a team.`);
}

function addMember(app: App, contest: Contest, user: User, team: Contestant): void {
  const own = contestantOf(app, contest.id, user.id);
  if (own?.id === team.id) return;
  if (memberIds(app, team.id).length >= contest.teamSize)
    throw new Refusal(
      409,
      'team-full',
      say('{team} is full: a team has at most {size, plural, one {# member} other {# members}}.', {
        team: team.name,
        size: contest.teamSize,
      }),
    );
  if (own && !own.teamCode) passOnHints(app, own.id, team.id);
  if (own) withdraw(app, contest, user, own);
  app.db.run('INSERT INTO members (user_id, contest_id, contestant_id) VALUES (?, ?, ?)', user.id, contest.id, team.id);
}

/** Gives them an entry of their own, in the group that they were in, and returns its id. */
function standAlone(app: App, contest: Contest, user: User): number {
  const own = contestantOf(app, contest.id, user.id);
  if (own?.teamCode) withdraw(app, contest, user, own);
  const id = enter(app, contest, user);
  putInGroup(app, contest.id, id, own?.group ?? '');
  return id;
}

function found(app: App, contest: Contest, user: User, name: string): string {
  const contestantId = standAlone(app, contest, user);
  const code = readableSecret(3);
  app.db.run('UPDATE contestants SET team_name = ?, team_code = ? WHERE id = ?', name, code, contestantId);
  return code;
}

/** The user's entry. Refuses if they may no longer change teams by themselves. */
function ownEntry(app: App, contest: Contest, user: User): Contestant | null {
  refuseUnfit(app, contest, user);
  const own = contestantOf(app, contest.id, user.id);
  const barrier = contestBarrier(app, contest, user, own);
  if (barrier?.code === 'not-entered') throw barrier;
  if (phaseOf(app, contest) === 'over') throw new Refusal(403, 'contest-over', say('This contest is over.'));
  refuseIfSettled(app, own);
  if (own && (own.hidden || own.extraTime > 0 || Object.keys(own.extensions).length > 0))
    throw conflict(say('The organisers have made arrangements for you, so only they can change your team.'));
  return own;
}

const nameTaken = (team: string): Refusal =>
  conflict(say('There is a team called {team} already. Choose another name.', { team }));

function refuseSecondTeam(own: Contestant | null): void {
  if (own?.teamCode) throw conflict(say('You are in the team {team}. Leave it first.', { team: own.name }));
}

function countTeamChange({ db }: App, contest: Contest, user: User): void {
  const sql = `INSERT INTO team_changes (contest_id, user_id, changes) VALUES (?, ?, 1)
    ON CONFLICT DO UPDATE SET changes = changes + 1 WHERE changes < ${MAX_TEAM_CHANGES}`;
  if (!db.run(sql, contest.id, user.id))
    throw conflict(say('You have changed teams too often, so only the organisers can put you in another.'));
}

/** Returns the code with which others join it. */
export function formTeam(app: App, contest: Contest, user: User, name: string): string {
  return app.db.transaction(() => {
    const own = ownEntry(app, contest, user);
    refuseSecondTeam(own);
    if (own && hasWork(app, own))
      throw conflict(say('You have begun alone, so only the organisers can make a team of you.'));
    const [namesake] = teamsNamed(app, contest, name);
    if (namesake) throw nameTaken(namesake.name).at('name');
    countTeamChange(app, contest, user);
    return found(app, contest, user, name);
  });
}

export async function joinTeam(app: App, contest: Contest, user: User, typed: string): Promise<void> {
  refuseUnfit(app, contest, user);
  await countGuess(app, user);
  app.db.transaction(() => {
    const team = teamWithCode(app, contest, plainCode(typed).replace(/(.{4})(?=.)/g, '$1-'));
    if (team && team.id === contestantOf(app, contest.id, user.id)?.id) return;
    const own = ownEntry(app, contest, user);
    refuseSecondTeam(own);
    if (!team) throw invalid(say('No team has this code. Ask one of its members for it.')).at('code');
    if (own?.group && own.group !== team.group)
      throw conflict(say('{team} is not in your group. Ask the organisers.', { team: team.name }));
    refuseIfSettled(app, team);
    countTeamChange(app, contest, user);
    addMember(app, contest, user, team);
  });
}

export function leaveTeam(app: App, contest: Contest, user: User): void {
  app.db.transaction(() => ownEntry(app, contest, user)?.teamCode && standAlone(app, contest, user));
}

/** Staff may do this at any time. The team is made if need be, and an empty name leaves the user without one. */
export function putInTeam(app: App, contest: Contest, user: User, name: string): void {
  app.db.transaction(() => {
    if (!caseless(name)) return void standAlone(app, contest, user);
    refuseUnfit(app, contest, user);
    const teams = teamsNamed(app, contest, name);
    if (teams.length > 1) throw conflict(whichTeam(teams)).at('team');
    const [team] = teams;
    if (team) addMember(app, contest, user, team);
    else found(app, contest, user, name);
  });
}

export function renameTeam(app: App, contest: Contest, team: Contestant, name: string): void {
  if (!team.teamCode) throw conflict(`${team.name} is not a team. An admin can rename their account.`);
  const namesake = teamsNamed(app, contest, name).find(({ id }) => id !== team.id);
  if (namesake) throw nameTaken(namesake.name).at('teamName');
  app.db.run('UPDATE contestants SET team_name = ? WHERE id = ?', name, team.id);
}

export function refuseSmallerTeams({ db }: App, contest: Contest): void {
  const sql = `SELECT team_name FROM contestants c WHERE contest_id = ? AND team_name IS NOT NULL
    AND (SELECT count(*) FROM members WHERE contestant_id = c.id) > ? LIMIT 1`;
  const [larger] = db.column<string>(sql, contest.id, contest.teamSize);
  if (larger)
    throw invalid(`The team ${larger} has more members than this team size. Take some out first.`).at('teamSize');
}

import { getOrInsert } from '../../../common/maps.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { caseless } from '../../base/plain-text.ts';
import type { Contest } from '../contests/contests.ts';
import { groupNamed } from '../contests/groups.ts';
import { teamsNamed, whichTeam } from '../contests/teams.ts';
import type { RosterRow } from './parse-roster.ts';

/** Returns a function that spells each name as the first name that it was given with the same letters. */
function firstSpellings(): (name: string) => string {
  const spellings = new Map([['', '']]);
  return (name) => getOrInsert(spellings, caseless(name), () => name);
}

/** Spells each team and group as the contest does, or else as the first row that names it. */
export async function withOneSpelling(app: App, contest: Contest, rows: RosterRow[]): Promise<RosterRow[]> {
  const firstGroup = firstSpellings();
  const firstTeam = firstSpellings();
  const spelled: RosterRow[] = [];
  await inSlices(rows, (row) => {
    const teams = teamsNamed(app, contest, row.team);
    spelled.push({
      ...row,
      group: groupNamed(app, contest, firstGroup(row.group)),
      team: teams[0]?.name ?? firstTeam(row.team),
      fault: row.fault ?? (teams.length > 1 ? whichTeam(teams) : null),
    });
  });
  return spelled;
}

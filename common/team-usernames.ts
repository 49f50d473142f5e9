// A team has a username such as _team10, for addresses and exports. It tells a reader nothing, so pages leave it out.

/** The id of the contestant. Null for an account's username. */
export function teamIdIn(username: string): number | null {
  const digits = /^_team(\d{1,15})$/.exec(username)?.[1];
  return digits ? Number(digits) : null;
}

/** Empty for a team. */
export const shownUsername = (username: string): string => (teamIdIn(username) === null ? username : '');

/** Such as "Ada Lovelace (ada)", or a team's name alone. */
export const nameAndUsername = (name: string, username: string): string =>
  shownUsername(username) ? `${name} (${username})` : name;

/** An account's username, or a team's name. */
export const usernameOrTeam = ({ name, username }: { name: string; username: string }): string =>
  shownUsername(username) || name;

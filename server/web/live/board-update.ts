// Shared with the browser, so free of imports.

/** Empty for the baseline, whose username is empty too. */
export type Rank = number | '';

/** What changed on one page of a scoreboard. Absent parts are as they were. */
export interface BoardUpdate {
  /** Each row's username and rank, from the top. */
  order?: [string, Rank][];
  /** The cells of the rows that are new or changed, by username. */
  rows?: [string, string][];
  totals?: string;
  chart?: string;
}

export interface OwnRow {
  username: string;
  rank: Rank;
  html: string;
}

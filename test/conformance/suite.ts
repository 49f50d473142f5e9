export interface CaseResult {
  name: string;
  /** How Linejudge disagrees with the outside data, or null if it agrees. */
  disagreement: string | null;
}

/** Checks Linejudge against one kind of outside data, which it looks for in a folder and reads in place. */
export interface Suite {
  name: string;
  /** Returns no results if the folder holds none of its data. */
  run(folder: string): Promise<CaseResult[]>;
}

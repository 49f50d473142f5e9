/** The command was called wrongly, or cannot start as it is set up. It is printed, and the exit code is 2. */
export class UsageError extends Error {}

/** The call was fine, and the answer is no. It is printed, and the exit code is 1. */
export class Declined extends Error {}

/** The judge cannot start as it is set up. The message names the remedy. */
export class SetupError extends Error {}

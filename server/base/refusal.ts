/** A request that cannot be met, with a message for the user that names the cause and the remedy. */
export class Refusal extends Error {
  /** Messages to show beside the form fields that they concern. */
  fields: Record<string, string> = {};
  retryAfterSeconds: number | null = null;

  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  at(field: string): this {
    this.fields[field] = this.message;
    return this;
  }

  retryAfter(seconds: number): this {
    this.retryAfterSeconds = Math.max(1, Math.ceil(seconds));
    return this;
  }
}

export const invalid = (message: string): Refusal => new Refusal(400, 'invalid', message);
export const conflict = (message: string): Refusal => new Refusal(409, 'conflict', message);
export const tooLarge = (message: string): Refusal => new Refusal(413, 'too-large', message);

export function notFound(what: string): never {
  throw new Refusal(404, 'not-found', `There is no such ${what}. Check the address.`);
}

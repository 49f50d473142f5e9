import { inEnglishOr, say, type Text } from '../../common/words/say.ts';
/** A request that cannot be met, with a message for the user that names the cause and the remedy. */
export class Refusal extends Error {
  /** Messages to show beside the form fields that they concern. */
  fields: Record<string, Text> = {};
  retryAfterSeconds: number | null = null;

  constructor(
    readonly status: number,
    readonly code: string,
    /** The message in translatable form. `message` is the same in English. */
    readonly words: Text,
  ) {
    super(`${words}`);
  }

  at(field: string): this {
    this.fields[field] = this.words;
    return this;
  }

  retryAfter(seconds: number): this {
    this.retryAfterSeconds = Math.max(1, Math.ceil(seconds));
    return this;
  }
}

export const invalid = (message: Text): Refusal => new Refusal(400, 'invalid', message);
export const conflict = (message: Text): Refusal => new Refusal(409, 'conflict', message);
export const tooLarge = (message: Text): Refusal => new Refusal(413, 'too-large', message);

export function notFound(what: string): never {
  throw new Refusal(
    404,
    'not-found',
    inEnglishOr(`There is no such ${what}. Check the address.`, say('Nothing is at this address. Check it.')),
  );
}

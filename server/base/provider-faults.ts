// Reads openid-client's errors, whose own messages leave out what the provider said.

import { z } from 'zod';

const MAX_REASON_LENGTH = 500;

/** A fault of the identity provider, with a message for the operator. */
export class ProviderFault extends Error {
  constructor(
    /** `declined` concerns one sign-in, and `misconfigured` all of them. */
    readonly kind: 'unreachable' | 'declined' | 'misconfigured',
    message: string,
  ) {
    super(message);
  }
}

const text = z.string().optional().catch(undefined);
const errorParts = z
  .object({
    message: text,
    code: text,
    status: z.number().optional().catch(undefined),
    error: text,
    error_description: text,
    cause: z.unknown().optional(),
  })
  .catch({});

/** An error and its causes, one of which may be the provider's response. */
function chainOf(error: unknown): z.output<typeof errorParts>[] {
  const parts = errorParts.parse(error);
  return parts.cause ? [parts, ...chainOf(parts.cause)] : [parts];
}

export const statusOf = (error: unknown): number | undefined => chainOf(error).find(({ status }) => status)?.status;

export const refusesClient = (error: unknown): boolean =>
  statusOf(error) === 401 || /^(invalid|unauthorized)_client$/.test(errorParts.parse(error).error ?? '');

const otherIssuer = z.object({
  cause: z.object({ attribute: z.literal('issuer'), body: z.object({ issuer: z.string() }) }),
});

/** The issuer in a discovery document that was refused for naming another. */
export const issuerNamedIn = (error: unknown): URL | null =>
  URL.parse(otherIssuer.safeParse(error).data?.cause.body.issuer ?? '');

function reasonOf(error: unknown): string {
  const chain = chainOf(error);
  const said = chain.find((parts) => parts.error);
  const status = statusOf(error);
  const words = said ? [said.error, said.error_description] : chain.map(({ message }) => message);
  const reason = [...new Set(words)].filter(Boolean).join(': ').slice(0, MAX_REASON_LENGTH);
  return `${said ? 'The provider said' : 'The request failed with'} "${reason}"${status ? ` (HTTP ${status})` : ''}.`;
}

function kindOf(error: unknown): ProviderFault['kind'] {
  const { code, error: said } = errorParts.parse(error);
  const status = statusOf(error) ?? 0;
  // An error of the network has none of the library's codes.
  if (status >= 500 || status === 429 || code === 'OAUTH_TIMEOUT' || !code?.startsWith('OAUTH_')) return 'unreachable';
  return said && said !== 'invalid_scope' && !refusesClient(error) ? 'declined' : 'misconfigured';
}

export function faultOf(error: unknown, remedy = ''): ProviderFault {
  return error instanceof ProviderFault
    ? error
    : new ProviderFault(kindOf(error), `${reasonOf(error)} ${remedy}`.trim());
}

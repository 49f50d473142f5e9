// What an identity provider's claims say of a person, and how far that can be believed.

import type { Claims } from '../../base/identity-provider.ts';
import { GOOGLE_ISSUER, type SignOn } from '../../base/sign-on-settings.ts';

const MAX_ADDRESS_LENGTH = 320;

export const textOf = (claim: unknown): string =>
  typeof claim === 'string' || typeof claim === 'number' ? `${claim}`.trim() : '';

/** Empty if the address could pass for another: by being cut short, or as the Kelvin sign's lower case is a plain k. */
export function addressIn(claim: unknown): string {
  const text = textOf(claim);
  return text.length <= MAX_ADDRESS_LENGTH && text === text.normalize() ? text.toLowerCase() : '';
}

/** Some providers send their booleans as text. */
const isTrue = (claim: unknown): boolean => claim === true || /^(true|1)$/i.test(textOf(claim));

/** The user's verified e-mail address, or an empty string. */
export function verifiedAddress({ trustsEmail }: SignOn, claims: Claims): string {
  const email = addressIn(claims.email);
  // A Google account can bear any address that its owner once had. `hd` says that the address's domain runs the account.
  if (claims.iss === GOOGLE_ISSUER && !textOf(claims.hd) && !/@(gmail|googlemail)\.com$/.test(email)) return '';
  // Entra never sends `email_verified`. Its `xms_edov` says that the tenant owns the address's domain.
  return trustsEmail || isTrue(claims.email_verified) || isTrue(claims.xms_edov) ? email : '';
}

/** Every address in the claims. Entra and ADFS may send an address only as the sign-in name. */
export const statedAddresses = (claims: Claims): string[] =>
  [claims.email, claims.preferred_username, claims.upn].map(addressIn).filter((text) => text.includes('@'));

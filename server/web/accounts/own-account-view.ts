// The pages on which people register, sign in and manage their own account.

import { queryWith } from '../../../common/format.ts';
import { say, type Text } from '../../../common/words/say.ts';
import { ownAddressesOf } from '../../domain/accounts/addresses.ts';
import { isStaff } from '../../domain/accounts/permissions.ts';
import { hasSecondFactor } from '../../domain/accounts/second-factor.ts';
import { apiTokensOf, type Session, sessionsOf } from '../../domain/accounts/tokens.ts';
import { hasUsablePassword, recoveryAddressOf } from '../../domain/mail/recovery-address.ts';
import { siteOf } from '../../domain/site/site.ts';
import { presentedToken } from '../http/caller.ts';
import type { Page } from '../http/render.ts';
import type { AnyCall, Call } from '../http/route.ts';

export interface SignInView extends Page {
  /** Null where the site has no single sign-on. */
  signOn: { address: string; passwordHint: Text } | null;
  /** Null where accounts come only from single sign-on. */
  registerHint: Text | null;
  hasMail: boolean;
}

export function signInView({ app, request }: AnyCall, signOn: 'none' | 'too' | 'only'): SignInView {
  const query = queryWith(request.query, {});
  const passwordHint = signOn === 'only' ? say('Only staff sign in with a password:') : say('Or with a password:');
  return {
    title: say('Sign in'),
    signOn: signOn === 'none' ? null : { address: `/sign-in/sso${query}`, passwordHint },
    registerHint: signOn === 'only' ? null : say('New here? <a>Register</a>.', { a: `/register${query}` }),
    hasMail: app.settings.mail !== null,
  };
}

export interface RegisterView extends Page {
  isOpen: boolean;
  signInAddress: string;
  asksEmail: boolean;
  /** Null where the site has no terms. */
  termsVersion: number | null;
}

export function registerView({ app, request }: AnyCall, isOpen: boolean): RegisterView {
  const { terms, termsVersion } = siteOf(app);
  return {
    title: say('Register'),
    isOpen,
    signInAddress: `/sign-in${queryWith(request.query, {})}`,
    asksEmail: app.settings.mail !== null,
    termsVersion: terms ? termsVersion : null,
  };
}

interface Token {
  id: number;
  label: string;
  createdAt: number;
}

export interface OwnAccountView extends Page {
  identity: Text;
  tokensIntro: Text;
  tokens: Token[];
  /** The secret of a token that has just been made. */
  newToken: string | null;
  sessions: Session[];
  /** Null where mail could not help this account. `recovery` is where a forgotten password's link would go. */
  addresses: { recovery: string; unconfirmed: string } | null;
  /** Null for a contestant who has none. */
  secondFactor: { isOn: boolean } | null;
}

export function ownAccountView({ app, request, user }: Call, newToken: string | null): OwnAccountView {
  const isOn = hasSecondFactor(app, user);
  const { name, username, affiliation } = user;
  return {
    title: say('Your account'),
    identity: affiliation
      ? say('<bdi>{name}</bdi>, signed in as {username}, of <bdi>{affiliation}</bdi>.', { name, username, affiliation })
      : say('<bdi>{name}</bdi>, signed in as {username}.', { name, username }),
    tokensIntro: say(
      'A token lets a script or the <code>linejudge</code> command act as you. Keep it as secret as your password.',
    ),
    tokens: apiTokensOf(app, user),
    newToken,
    sessions: sessionsOf(app, user, presentedToken(request) ?? ''),
    addresses:
      app.settings.mail && hasUsablePassword(app, user)
        ? { recovery: recoveryAddressOf(app, user), unconfirmed: ownAddressesOf(app, user).unconfirmed }
        : null,
    secondFactor: isOn || isStaff(user) ? { isOn } : null,
    // Somebody who does not agree must still get their data.
    isOpenBeforeConsent: true,
  };
}

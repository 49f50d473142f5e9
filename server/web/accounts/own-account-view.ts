// The pages on which people register, sign in and manage their own account.
import { queryWith } from '../../../common/format.ts';
import { say, type Text } from '../../../common/words/say.ts';
import type { User } from '../../domain/accounts/users.ts';
import type { Page } from '../http/render.ts';
import type { AnyCall } from '../http/route.ts';

export interface SignInView extends Page {
  /** Null where the site has no single sign-on. */
  signOn: { address: string; passwordHint: Text } | null;
  /** Null where accounts come only from single sign-on. */
  registerHint: Text | null;
}

export function signInView({ request }: AnyCall, signOn: 'none' | 'too' | 'only'): SignInView {
  const query = queryWith(request.query, {});
  const passwordHint = signOn === 'only' ? say('Only staff sign in with a password:') : say('Or with a password:');
  return {
    title: say('Sign in'),
    signOn: signOn === 'none' ? null : { address: `/sign-in/sso${query}`, passwordHint },
    registerHint:
      signOn === 'only'
        ? null
        : say('New here? <a>Register</a>. If you have lost your password, ask an admin.', { a: `/register${query}` }),
  };
}

export interface RegisterView extends Page {
  isOpen: boolean;
  signInAddress: string;
}

export function registerView({ request }: AnyCall, isOpen: boolean): RegisterView {
  return { title: say('Register'), isOpen, signInAddress: `/sign-in${queryWith(request.query, {})}` };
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
}

export function ownAccountView(user: User, tokens: Token[], newToken: string | null): OwnAccountView {
  const { name, username, affiliation } = user;
  return {
    title: say('Your account'),
    identity: affiliation
      ? say('<bdi>{name}</bdi>, signed in as {username}, of <bdi>{affiliation}</bdi>.', { name, username, affiliation })
      : say('<bdi>{name}</bdi>, signed in as {username}.', { name, username }),
    tokensIntro: say(
      'A token lets a script or the <code>linejudge</code> command act as you. Keep it as secret as your password.',
    ),
    tokens,
    newToken,
  };
}

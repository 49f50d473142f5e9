import { isRegistrationOpen, userById } from '../../domain/accounts/manage.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { hasSecondFactor } from '../../domain/accounts/second-factor.ts';
import { storedDigest } from '../../domain/accounts/sign-in.ts';
import { identitiesOf } from '../../domain/accounts/untie.ts';
import { identifiersOf } from '../../domain/accounts/users.ts';
import { type AuditAction, type Snapshot, yesOrNo } from '../http/audits.ts';
import { namedUser } from '../http/named.ts';
import type { AnyCall } from '../http/route.ts';

/** The account is followed by its id, as the username may be what changes. */
function account(call: AnyCall): () => Snapshot {
  const { id } = namedUser(call);
  return () => {
    const user = userById(call.app, id);
    const { username, name, affiliation, disabled } = user;
    const Admin = yesOrNo(may(user, 'administer'));
    const Disabled = yesOrNo(disabled);
    const { rosterId, email, loginId } = identifiersOf(call.app, user);
    return {
      Username: username,
      Name: name,
      Affiliation: affiliation,
      Id: rosterId,
      'E-mail': email,
      'Canvas login id': loginId,
      Admin,
      Setter: yesOrNo(user.role === 'setter'),
      Disabled,
    };
  };
}

export const accountAudits = {
  create: { words: 'created the account :username' },
  erase: { words: 'erased an account, which is now :username' },
  change: { words: 'changed the account :username', subject: account },
  resetPassword: {
    words: 'reset the password of :username',
    subject: (call) => () => ({ Password: { opaque: storedDigest(call.app, call.param('username')) ?? '' } }),
  },
  untie: {
    words: 'untied :username from single sign-on',
    subject: (call) => () => {
      const identities = identitiesOf(call.app, namedUser(call));
      // A sign-on subject may name the person, and the audit entry stays after they are erased.
      return {
        Issuer: identities.map(({ issuer }) => issuer).join(', '),
        Identity: { opaque: JSON.stringify(identities) },
      };
    },
  },
  clearSecondFactor: {
    words: 'cleared the second factor of :username',
    subject: (call) => () => ({ 'Second factor': yesOrNo(hasSecondFactor(call.app, namedUser(call))) }),
  },
  setRegistration: {
    words: 'changed who may register',
    subject: (call) => () => ({ Registration: isRegistrationOpen(call.app) ? 'open' : 'closed' }),
  },
} satisfies Record<string, AuditAction>;

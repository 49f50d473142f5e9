// What each mail says. It quotes nothing that a stranger could have typed but a username.

import { ENGLISH } from '../../../common/words/language.ts';
import { length } from '../../../common/words/quantities.ts';
import { inLanguage, own, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { LANGUAGES } from '../../base/catalogues.ts';
import type { Letter } from '../../base/smtp.ts';
import { isMailable } from '../accounts/addresses.ts';
import { userById } from '../accounts/manage.ts';
import type { User } from '../accounts/users.ts';
import { contestById } from '../contests/contests.ts';
import { siteOf } from '../site/site.ts';
import { letterHtml } from './letter-html.ts';
import { isLinkValid, LINKS, type LinkPurpose, newLink } from './links.ts';
import type { Mail } from './owed-mail.ts';
import { accountsRecoveredBy } from './recovery-address.ts';

interface Wording {
  subject: Text;
  paragraphs: (Text | URL)[];
}

/** A mail's subject, and the sentence before an account's link. */
function sentencesOf(app: App, purpose: LinkPurpose, mail: Mail): { subject: Text; lead(username: string): Text } {
  const site = own(siteOf(app).name);
  if (purpose === 'confirmation')
    return {
      subject: say('Confirm your address for {site}', { site }),
      lead: (username) => say('To confirm this address for the account {username}, open this link:', { username }),
    };
  if (purpose === 'reset')
    return {
      subject: say('A new password for {site}', { site }),
      lead: (username) => say('To choose a new password for the account {username}, open this link:', { username }),
    };
  const contest = own(contestById(app, mail.contestId as number).name);
  return {
    subject: say('You are invited to {contest}', { contest }),
    lead: (username) =>
      say('You are entered in {contest} as {username}. To choose your password, open this link:', {
        contest,
        username,
      }),
  };
}

/** Null where the address no longer stands for any account. */
function wordingWithLinks(app: App, purpose: LinkPurpose, mail: Mail, origin: string): Wording | null {
  const { address, userId } = mail;
  const isValid = (user: User): boolean => isLinkValid(app, purpose, user, address);
  const accounts = userId ? [userById(app, userId)].filter(isValid) : accountsRecoveredBy(app, address);
  if (accounts.length === 0) return null;
  const { subject, lead } = sentencesOf(app, purpose, mail);
  const closing = say('A link works once, within {time}. If you did not expect this mail, ignore it.', {
    time: length(3600 * LINKS[purpose].hours),
  });
  const links = accounts.flatMap((user) => [
    lead(user.username),
    new URL(newLink(app, purpose, user, address), origin),
  ]);
  return { subject, paragraphs: [...links, closing] };
}

/** Makes the mail's links too. Null if there is no longer anything to send. */
export function writeLetter(app: App, mail: Mail, origin: string): Letter | null {
  const site = siteOf(app);
  const { name, contact } = site;
  const wording =
    mail.purpose === 'trial'
      ? { subject: `A trial mail from ${name}`, paragraphs: [`Mail works. Its links lead to ${origin}`] }
      : wordingWithLinks(app, mail.purpose, mail, origin);
  if (!wording) return null;
  const language = LANGUAGES.get(mail.language) ?? ENGLISH;
  const paragraphs = wording.paragraphs.map((words) => (words instanceof URL ? words : inLanguage(language, words)));
  const signature = ['-- ', name, contact].filter(Boolean).join('\n');
  return {
    to: mail.address,
    senderName: name,
    replyTo: isMailable(contact) ? contact : undefined,
    language: language.code,
    subject: inLanguage(language, wording.subject),
    text: `${[...paragraphs, signature].join('\n\n')}\n`,
    html: letterHtml(site, origin, language, paragraphs),
  };
}

import { isLoopback } from './addresses.ts';
import { SetupError } from './setup-error.ts';
import { type Environment, readPublicAddress } from './sign-on-settings.ts';

export interface MailSettings {
  /** As nodemailer reads it. */
  url: string;
  from: string;
  /** Where the links in a mail lead. */
  site: string;
}

/** No error message repeats the URL, as it may hold a password. */
export function readMail(env: Environment): MailSettings | null {
  const given = env.LINEJUDGE_SMTP_URL?.trim();
  if (!given) return null;
  const from = env.LINEJUDGE_MAIL_FROM?.trim();
  const site = readPublicAddress(env);
  if (!from || !site)
    throw new SetupError('Mail needs LINEJUDGE_SMTP_URL, LINEJUDGE_MAIL_FROM and LINEJUDGE_URL. Set all three.');
  if (!/^([^<>@\n]*<[^\s<>@]+@[^\s<>@]+>|[^\s<>@]+@[^\s<>@]+)$/.test(from))
    throw new SetupError('LINEJUDGE_MAIL_FROM must look like judge@example.org, or Our Club <judge@example.org>.');
  const url = URL.parse(given);
  if (!url?.hostname || !/^smtps?:$/.test(url.protocol) || url.pathname.length > 1 || url.hash)
    throw new SetupError(
      'LINEJUDGE_SMTP_URL must look like smtp://user:password@mail.example.org:587, or start with smtps://. ' +
        'In a password, write / as %2F, ? as %3F, # as %23 and % as %25.',
    );
  // A link is as good as a password, so it crosses a network only encrypted. A local relay's certificate is rarely valid.
  const { protocol, hostname, searchParams } = url;
  if (protocol === 'smtp:' && !searchParams.has('requireTLS') && !searchParams.has('ignoreTLS'))
    searchParams.set(isLoopback(hostname) ? 'ignoreTLS' : 'requireTLS', 'true');
  return { url: url.href, from, site };
}

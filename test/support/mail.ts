import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { afterAll } from 'vitest';
import { until } from './command.ts';

export const SITE = 'https://judge.example.org';

/** A real SMTP server on loopback, for a whole test file. It offers STARTTLS with a certificate that is not valid. */
export async function mailServer() {
  const received = [];
  const box = { received, refusal: null, port: 0 };
  let server;
  box.start = async () => {
    server = new SMTPServer({
      authOptional: true,
      closeTimeout: 100,
      disableReverseLookup: true,
      onRcptTo: (_address, _session, done) => done(box.refusal),
      onData: async (stream, { envelope }, done) => {
        received.push({ ...(await simpleParser(stream)), recipients: envelope.rcptTo.map(({ address }) => address) });
        done();
      },
    }).on('error', () => {});
    const listening = server.listen(box.port, '127.0.0.1');
    await once(listening, 'listening');
    box.port = listening.address().port;
  };
  box.stop = () => new Promise((resolve) => server.close(resolve));
  await box.start();
  afterAll(box.stop);
  return Object.assign(box, {
    env: {
      LINEJUDGE_SMTP_URL: `smtp://127.0.0.1:${box.port}`,
      LINEJUDGE_MAIL_FROM: 'judge@example.org',
      LINEJUDGE_URL: SITE,
    },
    /** Waits for a mail to this address, and takes it out. `paths` are those of its links. */
    async take(address) {
      const mail = await until(`a mail to ${address}`, () => received.find((one) => one.recipients.includes(address)));
      received.splice(received.indexOf(mail), 1);
      const paths = [...mail.text.matchAll(/^https?:\/\/[^/]+(\/\S+)$/gm)].map(([, path]) => path);
      return { ...mail, paths, path: paths[0] };
    },
  });
}

export const allSent = ({ app }) => until('the mail', () => !app.db.exists('SELECT 1 FROM mail'));

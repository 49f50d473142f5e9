import type { Transporter } from 'nodemailer';
import type { MailSettings } from './mail-settings.ts';

const TIMEOUT_MS = 30_000;

export interface Letter {
  to: string;
  /** Stands beside the sender's address, unless the operator has given a name. */
  senderName: string;
  replyTo: string | undefined;
  language: string;
  subject: string;
  text: string;
  html: string;
}

async function connect({ url }: MailSettings): Promise<Transporter> {
  const { createTransport } = await import('nodemailer');
  return createTransport({
    url,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
}

export async function sendLetter(settings: MailSettings, letter: Letter): Promise<void> {
  const { to, senderName, replyTo, language, ...content } = letter;
  const from = settings.from.includes('<') ? settings.from : { name: senderName, address: settings.from };
  const headers = { 'Content-Language': language, 'Auto-Submitted': 'auto-generated' };
  await (await connect(settings)).sendMail({ from, to, ...(replyTo ? { replyTo } : {}), ...content, headers });
}

/** Connects and signs in, without sending anything. */
export async function checkSmtp(settings: MailSettings): Promise<void> {
  await (await connect(settings)).verify();
}

/** Whether the server has refused this very mail for good. Any other fault may pass, or be mended by the operator. */
export function isRefusedForGood(error: unknown): boolean {
  const { responseCode = 0, command } = error as { responseCode?: number; command?: string };
  return responseCode >= 500 && (command === 'RCPT TO' || command === 'DATA');
}

// A double click or a reload sends a form again. It gets the first reply again, and nothing is done twice.

import { hash } from 'node:crypto';
import type { OutgoingHttpHeaders } from 'node:http';
import { LRUCache } from 'lru-cache';
import { perApp } from '../../../base/app.ts';
import type { ReceivedFile } from '../../../base/uploads/upload.ts';
import { presentedToken } from '../caller.ts';
import type { AnyCall } from '../route.ts';
import { formsSentBy, stampOf } from './stamp.ts';

const KEPT_MS = 3600_000;
const KEPT_BYTES = 32 * 2 ** 20;
const BYTES_BESIDES_PAGE = 1000;

interface Reply {
  status: number;
  headers: OutgoingHttpHeaders;
  page: Buffer | undefined;
  /** How many forms its account had sent by then. */
  formsSent: number;
}

interface Sending {
  content: string;
  /** Null if the form was refused, and so did nothing. */
  reply: Promise<Reply | null>;
}

/** In memory only, since a reply may show a password. */
const sendingsOf = perApp(() => new LRUCache<string, Sending>({ maxSize: KEPT_BYTES, ttl: KEPT_MS }));

/** Ends the handling of a form that has been answered as it was before. */
export class Repeated extends Error {}

export class IdempotencyKey {
  private readonly key: string | null;
  private settle: ((reply: Reply | null) => void) | undefined;

  constructor(private readonly call: AnyCall) {
    const { request } = call;
    const { once } = stampOf(call);
    this.key = once ? hash('sha256', `${presentedToken(request)} ${request.path} ${once}`) : null;
  }

  /** Repeats the first reply to a form that itself ended the sign-in that it came with. */
  async repeatAny(): Promise<void> {
    if (this.key) this.repeat(await sendingsOf(this.call.app).get(this.key)?.reply);
  }

  /**
   * Returns only if it is the first with this content. The same form may be changed and sent again. Another form may
   * have undone it since, so one that `knowsItsSubject`, and is refused when stale, is then no longer taken for a repeat.
   */
  async claim(files: ReceivedFile[], knowsItsSubject: boolean): Promise<void> {
    if (!this.key) return;
    const sendings = sendingsOf(this.call.app);
    const sent = [this.call.request.body, files.map((file) => [file.field, file.name, file.hash])];
    const content = hash('sha256', JSON.stringify(sent));
    for (let last = sendings.get(this.key); last?.content === content; last = sendings.get(this.key)) {
      const reply = await last.reply;
      if (reply && knowsItsSubject && reply.formsSent !== this.formsSent) break;
      this.repeat(reply);
    }
    const reply = new Promise<Reply | null>((resolve) => {
      this.settle = resolve;
    });
    this.remember({ content, reply }, 0);
  }

  /** Call it when the handler has ended, either way. */
  end(hasActed: boolean): void {
    const { app, response, user } = this.call;
    if (!this.key || !this.settle) return;
    if (user) formsSentBy(app).set(user.id, this.formsSent + 1);
    const sending = sendingsOf(app).get(this.key);
    const page: Buffer | undefined = response.locals.page;
    if (hasActed && sending) this.remember({ ...sending }, page?.length ?? 0);
    else sendingsOf(app).delete(this.key);
    const { formsSent } = this;
    this.settle(hasActed ? { status: response.statusCode, headers: response.getHeaders(), page, formsSent } : null);
  }

  private get formsSent(): number {
    return formsSentBy(this.call.app).get(this.call.user?.id ?? 0) ?? 0;
  }

  private remember(sending: Sending, pageBytes: number): void {
    sendingsOf(this.call.app).set(this.key as string, sending, { size: BYTES_BESIDES_PAGE + pageBytes });
  }

  private repeat(reply: Reply | null | undefined): void {
    if (!reply) return;
    const { 'content-length': _, ...headers } = reply.headers;
    this.call.response.writeHead(reply.status, headers).end(reply.page);
    throw new Repeated();
  }
}

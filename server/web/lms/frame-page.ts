// The only pages that an LMS may show in a frame. They have no header and no form of ours, and read no sign-in.

import { LRUCache } from 'lru-cache';
import { ENGLISH } from '../../../common/words/language.ts';
import type { Text } from '../../../common/words/say.ts';
import { perApp } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { LAUNCH_MS } from '../../domain/lms/logins.ts';
import { siteOf } from '../../domain/site/site.ts';
import { assetAddress } from '../http/assets.ts';
import { brandOf } from '../http/brand.ts';
import { languageOf } from '../http/languages.ts';
import { allowFraming, allowSource } from '../http/protection.ts';
import { sendPage } from '../http/render.ts';
import type { AnyCall } from '../http/route.ts';
import { fill } from '../http/templates.ts';

/** A teacher's choice, signed, and the LMS's address that takes it. */
export interface ChoiceReply {
  action: string;
  token: string;
}

interface FramePage {
  message: Text;
  /** The launch again, in a window. `watch` tells the frame what came of it. */
  window?: { href: string; watch: string };
  reply?: ChoiceReply;
  /** Tells the LMS that registering is done. */
  closes?: true;
}

export function sendFramePage(call: AnyCall, page: FramePage): void {
  const { app, request, response } = call;
  allowFraming(response);
  if (page.reply) allowSource(response, 'form-action', new URL(page.reply.action).origin);
  // What only staff read is not translated.
  const language = typeof page.message === 'string' ? ENGLISH : languageOf(request);
  const data = { page, assets: assetAddress(), site: brandOf(siteOf(app)) };
  sendPage(call, Buffer.from(fill('lms/frame', data, { language })));
}

/** Shows a route's refusal in such a page. An ordinary one would leave the LMS's frame blank. */
export const inFrame =
  (handle: (call: AnyCall) => Promise<void> | void) =>
  async (call: AnyCall): Promise<void> => {
    try {
      await handle(call);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      call.response.status(error.status);
      sendFramePage(call, { message: error.words });
    }
  };

/**
 * What came of the window that a frame opened: a choice, or null for a student's launch. An LMS takes a choice only from
 * its own frame, which shares no cookie or storage with that window, and so asks the server.
 */
export const outcomesOf = perApp(
  () => new LRUCache<string, { reply: ChoiceReply | null }>({ max: 20_000, ttl: LAUNCH_MS }),
);

export const sendChoice = (call: AnyCall, reply: ChoiceReply): void =>
  sendFramePage(call, { message: 'Your choice is being handed to the course.', reply });

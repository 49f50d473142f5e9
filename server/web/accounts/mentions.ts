// Mentions as the page and the API show them.

import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { contestById } from '../../domain/contests/contests.ts';
import type { Mention } from '../../domain/operations/erase-mentions.ts';
import { text, truth, whole } from '../http/replies.ts';

/** A form takes only so many fields, and nobody reads more. */
export const MAX_LISTED = 500;
const CONTEXT_CHARACTERS = 80;
const MAX_PLACES = 5;

const shownMention = z.object({
  id: text,
  whole: truth.describe('It is a whole name, and can hardly mean anything else.'),
  before: text,
  match: text,
  after: text,
  places: z.array(text).describe('Where the text is, such as "message in cup".'),
});

export const mentionList = z.object({
  mentions: z.array(shownMention),
  unlisted: whole.describe(`How many more there are than the ${MAX_LISTED} listed.`),
});

function show(app: App, { id, isWhole, start, end, passage }: Mention): z.output<typeof shownMention> {
  const { text: written, places } = passage;
  const from = Math.max(0, start - CONTEXT_CHARACTERS);
  const to = end + CONTEXT_CHARACTERS;
  const named = places
    .slice(0, MAX_PLACES)
    .map(({ source: { kind }, contestId }) => (contestId ? `${kind} in ${contestById(app, contestId).slug}` : kind));
  return {
    id,
    whole: isWhole,
    before: `${from > 0 ? '…' : ''}${written.slice(from, start)}`.toWellFormed(),
    match: written.slice(start, end),
    after: `${written.slice(end, to)}${to < written.length ? '…' : ''}`.toWellFormed(),
    places: [...new Set(named), ...(places.length > MAX_PLACES ? [`${places.length - MAX_PLACES} more`] : [])],
  };
}

export const listMentions = (app: App, mentions: Mention[]): z.output<typeof mentionList> => ({
  mentions: mentions.slice(0, MAX_LISTED).map((mention) => show(app, mention)),
  unlisted: Math.max(0, mentions.length - MAX_LISTED),
});

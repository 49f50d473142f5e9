// What a club makes its own: the site's name, look, contact and texts.

import { z } from 'zod';
import { type App, perApp } from '../../base/app.ts';
import { atMost, textLine, withoutUndefined } from '../../base/fields.ts';
import { invalidateOnChanges } from '../changes.ts';
import { recordConsent } from './consents.ts';

const DEFAULT_NAME = 'Linejudge';
export const DEFAULT_COLOUR = '#2456d6';
const MAX_TEXT_LENGTH = 50_000;

export interface Site {
  name: string;
  contact: string;
  colour: string;
  frontPage: string;
  privacy: string;
  terms: string;
  /** 0 while the site has never had terms. */
  termsVersion: number;
  logoHash: string | null;
  logoName: string;
  requiresSecondFactor: boolean;
}

/** A browser sends a text's line ends as CR LF, which must not count as a change to the terms. */
const markdown = z
  .string()
  .overwrite((text) => text.replace(/\r\n?/g, '\n').trim())
  .max(MAX_TEXT_LENGTH, atMost(MAX_TEXT_LENGTH));

export const siteFields = z.strictObject({
  name: textLine(60),
  contact: textLine(200).describe('An e-mail address, a web address or plain words.'),
  colour: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^(#([0-9a-f]{3}){1,2})?$/, `Use a colour such as ${DEFAULT_COLOUR}.`)
    .overwrite((colour) => (colour.length === 4 ? colour.replace(/\w/g, '$&$&') : colour)),
  frontPage: markdown,
  privacy: markdown,
  terms: markdown,
});

export const siteChange = siteFields.partial();

const READ = `SELECT name, contact, colour, front_page AS frontPage, privacy, logo_hash AS logoHash, logo_name AS logoName,
    requires_second_factor AS "requiresSecondFactor [boolean]", coalesce(text, '') AS terms,
    coalesce(version, 0) AS termsVersion
  FROM site LEFT JOIN terms ON version = (SELECT max(version) FROM terms)`;

/** Reads past the cache, which learns of a change only at its commit. */
export function readSite({ db }: App): Site {
  const site = db.get<Site>(READ) as Site;
  return { ...site, name: site.name || DEFAULT_NAME, colour: site.colour || DEFAULT_COLOUR };
}

const cacheOf = perApp((app) => {
  const cache: { site: Site | null } = { site: null };
  invalidateOnChanges(app, (changes) => {
    if (changes.some(({ kind }) => kind === 'site')) cache.site = null;
  });
  return cache;
});

/** Returns the same object until the site changes, so whatever is made from it can be cached by it. */
export function siteOf(app: App): Site {
  const cache = cacheOf(app);
  cache.site ??= readSite(app);
  return cache.site;
}

export const hasOwnName = ({ name }: Site): boolean => name !== DEFAULT_NAME;

/** The logo's path changes with its content, so that it can be cached for good. */
export const logoPathOf = ({ logoHash }: Site): string | null => logoHash && `/site/logo?v=${logoHash.slice(0, 10)}`;

/** The logo's path for link previews and mail, whose programs show no SVG. */
export const bitmapLogoPathOf = (site: Site): string | null =>
  site.logoName.endsWith('.svg') ? null : logoPathOf(site);

/** An omitted field is unchanged, and an empty one returns to its default. The author of new terms agrees to them. */
export function changeSite(app: App, author: { id: number }, change: z.output<typeof siteChange>): void {
  const before = readSite(app);
  const { name, contact, colour, frontPage, privacy, terms } = { ...before, ...withoutUndefined(change) };
  app.db.transaction(() => {
    const sql = 'UPDATE site SET name = ?, contact = ?, colour = ?, front_page = ?, privacy = ?';
    app.db.run(sql, name, contact, colour, frontPage, privacy);
    if (terms === before.terms) return;
    const version = app.db.insert('INSERT INTO terms (text, created_at) VALUES (?, ?)', terms, app.clock());
    if (terms) recordConsent(app, author, version);
  });
}

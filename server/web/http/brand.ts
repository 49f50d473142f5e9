// The site's identity, as every page shows it.

import { hash } from 'node:crypto';
import { perObject } from '../../../common/maps.ts';
import { isMailable } from '../../domain/accounts/addresses.ts';
import { accentCss } from '../../domain/site/colours.ts';
import { bitmapLogoPathOf, DEFAULT_COLOUR, hasOwnName, logoPathOf, type Site } from '../../domain/site/site.ts';
import { assetAddress } from './assets.ts';

export interface Brand {
  name: string;
  /** Whether the site has a name or a logo of its own. */
  isOwn: boolean;
  icon: string;
  /** The logo, if it is of a type that link previews show. */
  preview: string | null;
  /** The style sheet with the site's own colour. */
  accent: string | null;
  /** `href` is null for a contact in plain words. */
  contact: { text: string; href: string | null } | null;
  hasPrivacy: boolean;
  hasTerms: boolean;
}

function linkTo(contact: string): string | null {
  if (isMailable(contact)) return `mailto:${encodeURIComponent(contact).replace('%40', '@')}`;
  return /^https?:\/\/\S+$/i.test(contact) ? contact : null;
}

/** Each address changes with its content, so that browsers can cache it for good. */
export const brandOf = perObject((site: Site): Brand => {
  const { name, contact, colour } = site;
  const logo = logoPathOf(site);
  return {
    name,
    isOwn: hasOwnName(site) || logo !== null,
    icon: logo ?? `${assetAddress()}/icon.svg`,
    preview: bitmapLogoPathOf(site),
    accent: colour === DEFAULT_COLOUR ? null : `/site/accent.css?v=${hash('sha256', accentCss(colour)).slice(0, 10)}`,
    contact: contact ? { text: contact, href: linkTo(contact) } : null,
    hasPrivacy: site.privacy !== '',
    hasTerms: site.terms !== '',
  };
});

import { say, type Text } from '../../../common/words/say.ts';
import type { Contest } from './contests.ts';

/** The contest that a first start makes. */
export const PRACTICE = { slug: 'practice', name: 'Practice' };

/** A contest's name for its contestants. That of Practice is in their language, until an admin renames it. */
export const shownName = ({ slug, name }: Pick<Contest, 'slug' | 'name'>): Text =>
  slug === PRACTICE.slug && name === PRACTICE.name ? say('Practice') : name;

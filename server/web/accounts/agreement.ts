import { say } from '../../../common/words/say.ts';
import { invalid } from '../../base/refusal.ts';
import { siteOf } from '../../domain/site/site.ts';
import type { AnyCall } from '../http/route.ts';

/** The version of the terms that a form agrees to, which must be the present one. Null where the site has none. */
export function agreedVersion({ app, request }: AnyCall): number | null {
  const { terms, termsVersion } = siteOf(app);
  if (!terms) return null;
  if (request.body.terms === `${termsVersion}`) return termsVersion;
  throw invalid(
    request.body.terms
      ? say('The terms have just changed. Read them again.')
      : say('To go on, read these terms and agree to them.'),
  ).at('terms');
}

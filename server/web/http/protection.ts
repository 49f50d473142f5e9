import type { Request, RequestHandler, Response } from 'express';
import helmet from 'helmet';
import { say } from '../../../common/words/say.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Settings } from '../../base/settings.ts';

/** Whatever assumes TLS is left out without it: on a classroom's plain HTTP it would break every page. */
export function securityHeaders({ behindProxy }: Settings): RequestHandler {
  const self = ["'self'"];
  const none = ["'none'"];
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: none,
        scriptSrc: self,
        styleSrc: self,
        // The statement editor previews a figure that is not saved yet.
        imgSrc: [...self, 'data:'],
        connectSrc: self,
        formAction: self,
        // A PDF statement is shown in the page. Chromium puts its viewer in a frame.
        objectSrc: self,
        frameSrc: self,
        baseUri: none,
        frameAncestors: none,
        ...(behindProxy ? { upgradeInsecureRequests: [] } : {}),
      },
    },
    strictTransportSecurity: behindProxy && { includeSubDomains: false },
    crossOriginOpenerPolicy: behindProxy,
    originAgentCluster: behindProxy,
    // Under "no-referrer" a browser sends "Origin: null" with our own forms.
    referrerPolicy: { policy: 'same-origin' },
  });
}

/** Lets other sites' pages show a picture of ours. */
export const showableElsewhere: RequestHandler = helmet.crossOriginResourcePolicy({ policy: 'cross-origin' });

/** Lets one page load from a source that other pages may not. */
export function allowSource(response: Response, directive: string, source: string): void {
  const directives = `${response.getHeader('Content-Security-Policy')}`.split(';');
  const before = directives.find((one) => one.startsWith(`${directive} `)) ?? directive;
  const others = directives.filter((one) => one !== before);
  response.setHeader('Content-Security-Policy', [...others, `${before} ${source}`].join(';'));
}

/**
 * Stops cross-site request forgery by where the browser says the request comes from. Unlike a token in the form,
 * this is known before an upload's first byte. Browsers send Sec-Fetch-Site only over TLS and to localhost.
 */
export function refuseCrossSite({ headers, host }: Request): void {
  const site = headers['sec-fetch-site'];
  const source = URL.parse(headers.origin ?? headers.referer ?? '');
  if (site ? site === 'same-origin' : source !== null && source.host === host) return;
  throw new Refusal(
    403,
    'cross-site',
    say("This form did not come from the judge's own pages. Open the page and try again."),
  );
}

/** For a page that acts on nobody's sign-in, so that nothing is won by framing it. */
export function allowFraming(response: Response): void {
  const policy = `${response.getHeader('Content-Security-Policy')}`.replace(/;frame-ancestors[^;]*/, '');
  response.setHeader('Content-Security-Policy', policy).removeHeader('X-Frame-Options');
}

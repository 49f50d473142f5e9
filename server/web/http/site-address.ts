import { isLoopback, listensEverywhere, roomAddresses } from '../../base/addresses.ts';
import type { AnyCall } from './route.ts';

/** The operator's address for the site, or else the one at which this page was opened. */
export const siteAddress = ({ app, request }: AnyCall): string =>
  app.settings.publicAddress ?? `${request.protocol}://${request.host}`;

/** The site's address, or the room's if that one would work on no other computer. */
export function addressToHandOut(call: AnyCall): { site: string; isPrivate: boolean } {
  const { app, request } = call;
  const isLocal = !app.settings.publicAddress && isLoopback(request.hostname);
  const [room] = isLocal && listensEverywhere(app.settings) ? roomAddresses() : [];
  if (room) return { site: `http://${room}:${request.socket.localPort}`, isPrivate: false };
  return { site: siteAddress(call), isPrivate: isLocal };
}

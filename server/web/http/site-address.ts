import { isLoopback, listensEverywhere, roomAddresses } from '../../base/addresses.ts';
import type { AnyCall } from './route.ts';

/** The address at which this page was opened, or the room's if that one would work on no other computer. */
export function addressToHandOut({ app, request }: AnyCall): { site: string; isPrivate: boolean } {
  if (app.settings.publicAddress) return { site: app.settings.publicAddress, isPrivate: false };
  const isLocal = isLoopback(request.hostname);
  const [room] = isLocal && listensEverywhere(app.settings) ? roomAddresses() : [];
  if (room) return { site: `http://${room}:${request.socket.localPort}`, isPrivate: false };
  return { site: `${request.protocol}://${request.host}`, isPrivate: isLocal };
}

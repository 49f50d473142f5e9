import { networkInterfaces } from 'node:os';
import type { AnyCall } from '../web/http/route.ts';
import type { Settings } from './settings.ts';

export const isLoopback = (host: string): boolean => /^(127\.|localhost$|\[?::1\]?$)/.test(host);

export const listensEverywhere = ({ host }: Settings): boolean => host === '0.0.0.0' || host === '::';

export function roomAddresses(): string[] {
  const interfaces = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return interfaces.filter(({ family, internal }) => family === 'IPv4' && !internal).map(({ address }) => address);
}

/** The address at which this page was opened, or the room's if that one would work on no other computer. */
export function addressToHandOut({ app, request }: AnyCall): { site: string; isPrivate: boolean } {
  const isLocal = isLoopback(request.hostname);
  const [room] = isLocal && listensEverywhere(app.settings) ? roomAddresses() : [];
  if (room) return { site: `http://${room}:${request.socket.localPort}`, isPrivate: false };
  return { site: `${request.protocol}://${request.host}`, isPrivate: isLocal };
}

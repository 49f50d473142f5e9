import { networkInterfaces } from 'node:os';
import type { Settings } from './settings.ts';

export const isLoopback = (host: string): boolean => /^(127\.|localhost$|\[?::1\]?$)/.test(host);

export const listensEverywhere = ({ host }: Settings): boolean => host === '0.0.0.0' || host === '::';

export function roomAddresses(): string[] {
  const interfaces = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return interfaces.filter(({ family, internal }) => family === 'IPv4' && !internal).map(({ address }) => address);
}

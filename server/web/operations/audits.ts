import { workerTokenDigest } from '../../domain/accounts/worker-token.ts';
import type { AuditAction } from '../http/audits.ts';

export const operationAudits = {
  retry: { words: 'had every judge error judged again' },
  replaceToken: {
    words: 'made a new worker token',
    subject: (call) => () => ({ 'The worker token': { opaque: workerTokenDigest(call.app) ?? '' } }),
  },
} satisfies Record<string, AuditAction>;

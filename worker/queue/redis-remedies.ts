export const EVICTION_WARNING = 'Redis may evict jobs. Set its maxmemory-policy to noeviction.';

const REMEDIES: [RegExp, string][] = [
  [/\bOOM\b/, 'It is full: free some of its memory, or raise its maxmemory.'],
  [/\b(READONLY|MASTERDOWN)\b/, 'It is a read-only replica: name its primary in REDIS_URL.'],
  [/\bMISCONF\b/, 'It cannot save to its disk: make room there, or turn saving off.'],
  [/\b(WRONGPASS|NOAUTH)\b/, 'Check the user and the password in REDIS_URL, where a % is written %25.'],
  [/\bNOPERM\b|can't (run|access)|ACL failure/, 'Its user may not do that: allow it ~*linejudge-* +@all -@dangerous.'],
  [/^MOVED /, 'Its cluster has several nodes: allow its user CLUSTER SLOTS, and start Linejudge again.'],
  [
    /\bCLUSTERDOWN\b|slots cache|Cluster /,
    'Its cluster must serve every slot, from nodes that this machine can reach.',
  ],
];

export function explainRedisError({ message, name }: Error): string {
  const remedy = REMEDIES.find(([sign]) => sign.test(message))?.[1] ?? 'Check REDIS_URL, and that Redis is running.';
  const cause = message.replace(/\.? script: .*/, '') || name;
  return `Redis cannot be used (${cause}). ${remedy}`;
}

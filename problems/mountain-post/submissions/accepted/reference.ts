// Improves times until none can be improved (the Bellman-Ford algorithm).
import { answerPaths } from '../../lib/paths.ts';

await answerPaths((pathsFrom) => {
  const best = new Map([[1, 0]]);
  const improved = new Set([1]);
  for (const village of improved) {
    improved.delete(village);
    for (const { to, minutes } of pathsFrom(village)) {
      const time = (best.get(village) ?? 0) + minutes;
      if (time >= (best.get(to) ?? Infinity)) continue;
      best.set(to, time);
      improved.add(to);
    }
  }
  return best;
});

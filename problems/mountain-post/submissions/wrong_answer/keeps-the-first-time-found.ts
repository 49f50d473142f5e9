import { answerPaths } from '../../lib/paths.ts';

await answerPaths((pathsFrom) => {
  const found = new Map([[1, 0]]);
  for (const [village, time] of found) {
    for (const { to, minutes } of pathsFrom(village)) if (!found.has(to)) found.set(to, time + minutes);
  }
  return found;
});

import { validate } from '#lib/strict-input.ts';

validate((input) => {
  const [reels, plans] = input.integers(['n', 1, 500], ['q', 1, 50]);
  const total = input.list(reels, ['a length', 1, 10_000_000]).reduce((sum, length) => sum + length, 0);
  for (let plan = 0; plan < plans; plan++) input.integer('k', 1, Math.min(10_000, total));
});

import { validate } from '#lib/strict-input.ts';
import { SIDE } from '../lib/garden.ts';

validate((input) => {
  const [flowers] = input.integers(['n', 1, 1000], ['k', 1, 50], ['r', 1, 200]);
  for (let flower = 0; flower < flowers; flower++) input.integers(['x', 0, SIDE], ['y', 0, SIDE]);
});

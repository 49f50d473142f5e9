import { validate } from '#lib/strict-input.ts';

validate((input) => {
  const [days, questions] = input.integers(['n', 1, 30_000], ['q', 1, 30_000]);
  input.list(days, ['the rain of a day', 0, 99]);
  for (let question = 0; question < questions; question++) {
    const [first, last] = input.integers(['a', 1, days], ['b', 1, days]);
    input.require(first <= last, 'the first day must not come after the last');
  }
});

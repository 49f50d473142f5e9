import { generate } from '#lib/generation.ts';

generate(['MAX_PIZZAS'], (random, { MAX_PIZZAS }) => {
  const pizzas = random.between(Math.ceil(MAX_PIZZAS / 4), MAX_PIZZAS);
  return [pizzas, random.between(6, 16), random.between(1, 2 * pizzas)];
});

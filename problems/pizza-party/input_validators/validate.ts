import { validate } from '#lib/strict-input.ts';

validate((input) => {
  const pizzas = input.integer('the number of pizzas', 1, 100_000);
  const slices = input.integer('the number of slices in a pizza', 2, 16);
  input.integer('the number of eaten slices', 0, pizzas * slices);
});

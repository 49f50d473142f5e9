import { times } from '#lib/output.ts';
import { validate } from '#lib/strict-input.ts';

validate((input) => {
  const [rows, columns] = input.integers(['the number of rows', 3, 150], ['the number of columns', 3, 150]);
  const edge = (): string => input.line(new RegExp(`^#{${columns}}$`), `${columns} hedges`);
  const inner = new RegExp(`^#[#.S*]{${columns - 2}}#$`);
  edge();
  const squares = times(rows - 2, () => input.line(inner, `${columns} of # . S *, with # at both ends`)).join('');
  edge();
  input.require(squares.split('S').length === 2, 'the maze must have exactly one S');
  input.require(squares.includes('*'), 'the maze must have at least one *');
});

import { validate } from '#lib/strict-input.ts';

validate((input) => {
  const album = new Set(input.list(input.integer('n', 1, 10_000), ['a catalogue number', 1, 99_999]));
  const box = input.list(input.integer('m', 1, 10_000), ['a catalogue number', 1, 99_999]);
  input.require(
    box.some((stamp) => !album.has(stamp)),
    'the box must hold a kind that is not in the album',
  );
});

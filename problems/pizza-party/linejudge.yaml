level: 1
topics: [reading input, arithmetic]
example: true
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-1, args: ["99"], personal_args: ["99"] }
  large: { seed: large-1, args: ["90000"], personal_args: ["90000"] }

level: 1
topics: [arithmetic]
example: true
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: tokens
recipes:
  small: { seed: small-1, args: ["999"], personal_args: ["999"] }
  large: { seed: large-1, args: ["1000000"], personal_args: ["1000000"] }

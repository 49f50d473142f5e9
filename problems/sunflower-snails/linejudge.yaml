level: 2
topics: [loops, simulation]
example: true
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-1, args: ["6", "30"], personal_args: ["6", "30"] }
  large: { seed: large-1, args: ["200", "1000"], personal_args: ["200", "1000"] }

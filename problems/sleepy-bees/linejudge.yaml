example: true
level: 4
topics: [dynamic programming]
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-9, args: ["8"], personal_args: ["8"] }
  large: { seed: large-1, args: ["5000"], personal_args: ["5000"] }

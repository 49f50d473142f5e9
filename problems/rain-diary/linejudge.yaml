example: true
level: 3
topics: [lists]
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-2, args: ["8", "4"], personal_args: ["8", "4"] }
  large: { seed: large-1, args: ["30000", "10000"], personal_args: ["5000", "2000"] }

example: true
level: 3
topics: [lists]
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-2, args: ["10"], personal_args: ["10"] }
  large: { seed: large-1, args: ["2000"], personal_args: ["2000"] }

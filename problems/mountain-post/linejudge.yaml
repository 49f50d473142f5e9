example: true
level: 4
topics: [graphs]
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-1, args: ["6", "9"], personal_args: ["6", "9"] }
  large: { seed: large-1, args: ["1500", "4000"], personal_args: ["1500", "4000"] }

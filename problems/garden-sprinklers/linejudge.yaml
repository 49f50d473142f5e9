example: true
level: 4
topics: [optimisation, greedy]
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
objective: max
recipes:
  small: { seed: small-1, args: ["20", "4", "150"], personal_args: ["20", "4", "150"] }
  large: { seed: large-1, args: ["1000", "50", "60"], personal_args: ["1000", "50", "60"] }

example: true
level: 4
topics: [search]
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-1, args: ["3", "3", "999"], personal_args: ["3", "3", "999"] }
  large: { seed: large-1, args: ["500", "30", "10000000"], personal_args: ["500", "30", "10000000"] }

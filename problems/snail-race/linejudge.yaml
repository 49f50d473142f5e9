example: true
level: 3
topics: [sorting]
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-4, args: ["7", "15"], personal_args: ["7", "15"] }
  large: { seed: large-1, args: ["1000", "999"], personal_args: ["1000", "999"] }

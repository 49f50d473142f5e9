level: 1
topics: [arithmetic]
example: true
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-1, args: ["6", "70"], personal_args: ["6", "70"] }
  large: { seed: large-1, args: ["300", "10000"], personal_args: ["300", "10000"] }

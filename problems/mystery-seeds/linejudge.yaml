example: true
level: 4
topics: [prediction]
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: table
  measure: accuracy
recipes:
  small: { seed: small-1, args: ["18", "10"], personal_args: ["18", "10"] }
  large: { seed: large-1, args: ["300", "200"], personal_args: ["300", "200"] }

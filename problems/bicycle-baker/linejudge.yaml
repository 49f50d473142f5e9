level: 2
topics: [loops]
example: true
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-1, args: ["8", "900"], personal_args: ["8", "900"] }
  large: { seed: large-1, args: ["2000", "3000"], personal_args: ["2000", "3000"] }

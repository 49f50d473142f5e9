level: 2
topics: [loops]
example: true
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
  ignore_spacing: true
recipes:
  small: { seed: small-1, args: ["5"], personal_args: ["5"] }
  large: { seed: large-1, args: ["300"], personal_args: ["300"] }

example: true
level: 4
topics: [simulation, sets]
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
  # Contestants print their own team number in the first and last lines.
  masks: ['(?<=(?:team|Team|TEAM)\s+)\d+$']
recipes:
  small: { seed: small-1, args: [mixed, "20"] }
  tricky: { seed: tricky-1, args: [tricky, "200"] }
  large: { seed: large-1, args: [mixed, "8400"], personal_args: [mixed, "1000"] }

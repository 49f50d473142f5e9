example: true
level: 4
topics: [greedy, optimisation]
objective: min
reference_solver: submissions/accepted/nearest-first.ts
generator: generators/generate.ts
recipes:
  village: { seed: village-1, args: [scattered, "40", "60"] }
  towns: { seed: towns-1, args: [clustered, "200", "150"] }
  city: { seed: city-1, args: [scattered, "1000", "400"] }

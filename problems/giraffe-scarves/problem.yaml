problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: Scarves for Giraffes
uuid: 93ad7cc1-8180-4e93-b3a7-49645f084a39

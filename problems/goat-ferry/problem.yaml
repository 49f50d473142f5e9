problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: The Goat Ferry
uuid: bc9b3e02-b0ac-4504-9b5d-9301a35cc553

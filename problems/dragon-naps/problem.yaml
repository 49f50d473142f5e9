problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: Dragon Naps
uuid: 0e1d3f22-43b1-4571-99e6-0cb835d5947f

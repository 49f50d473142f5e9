problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: The Sleepy Bees
uuid: ea413cd1-3b05-4975-913b-d3e023f10c7d

problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: Pizza Party
uuid: 2be51bc4-3162-4a0b-9c6b-ac86fd72270b

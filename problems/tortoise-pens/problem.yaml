problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: Tortoise Pens
uuid: f25be328-0500-48b0-bb8e-470fc7d8d684

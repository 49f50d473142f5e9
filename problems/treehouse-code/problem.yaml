problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: The Treehouse Code
uuid: f0fd3c8f-dc54-42a6-bc56-c25104b7cb1f

problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: The Great Snail Race
uuid: e2465a92-f377-471a-a415-829fac16e98b

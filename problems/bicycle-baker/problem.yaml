problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: The Baker on a Bicycle
uuid: 451922d1-e728-4676-9c56-7b54d02cb22e

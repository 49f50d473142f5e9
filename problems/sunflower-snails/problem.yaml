problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: Sunflower Snails
uuid: b92669dc-88fa-413d-ac06-ed7c68ee0fd8

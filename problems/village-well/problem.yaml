problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: The Queue at the Well
uuid: ce0ca805-3f26-49a3-b5fc-80cfce7d31ec

problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: Penguin Picnic
uuid: 59864a55-5bb8-4c45-8122-58f6627be613

problem_format_version: 2025-09
type: [scoring, submit-answer]
name: Delivery Vans
uuid: 6d189073-233b-4a03-a10a-4e5ed5be4274

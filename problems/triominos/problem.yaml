problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name:
  en: Triominos
  es: Triominós
  pt: Triominós
  fr: Triominos
  de: Triominos
  it: Triominos
  ru: Триомино
  zh: 三角骨牌
  ja: トライオミノ
  ar: الدومينو المثلثة
uuid: 72027e74-c550-4f35-b6af-04c0aaac6b6e
source: 2002 ACM Rocky Mountain Regional, problem 6

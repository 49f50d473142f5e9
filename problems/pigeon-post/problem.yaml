problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name:
  en: Pigeon Post
  es: Palomas mensajeras
  pt: Pombo-correio
  fr: Les pigeons voyageurs
  de: Die Taubenpost
  it: Piccioni viaggiatori
  ru: Голубиная почта
  zh: 飞鸽传书
  ja: ハトの郵便
  ar: بريد الحمام
uuid: afbef50e-0b1d-4f6b-b483-1c8f5da4dfd5

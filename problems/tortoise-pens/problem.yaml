problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name:
  en: Tortoise Pens
  es: Corrales para tortugas
  pt: Cercados para tartarugas
  fr: Les enclos des tortues
  de: Schildkrötengehege
  it: Recinti per tartarughe
  ru: Загоны для черепах
  zh: 乌龟的围栏
  ja: カメの囲い
  ar: حظائر السلاحف
uuid: f25be328-0500-48b0-bb8e-470fc7d8d684

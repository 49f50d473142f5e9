problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name:
  en: Dragon Naps
  es: Las siestas del dragón
  pt: As sonecas do dragão
  fr: Les siestes du dragon
  de: Drachennickerchen
  it: I pisolini del drago
  ru: Драконий сон
  zh: 巨龙打盹
  ja: ドラゴンの昼寝
  ar: قيلولات التنين
uuid: 0e1d3f22-43b1-4571-99e6-0cb835d5947f

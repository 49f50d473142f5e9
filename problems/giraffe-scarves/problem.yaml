problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name:
  en: Scarves for Giraffes
  es: Bufandas para jirafas
  pt: Cachecóis para girafas
  fr: Des écharpes pour les girafes
  de: Schals für Giraffen
  it: Sciarpe per giraffe
  ru: Шарфы для жирафов
  zh: 长颈鹿的围巾
  ja: キリンのマフラー
  ar: أوشحة للزرافات
uuid: 93ad7cc1-8180-4e93-b3a7-49645f084a39

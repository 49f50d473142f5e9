problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name:
  en: Penguin Picnic
  es: El pícnic de los pingüinos
  pt: O piquenique dos pinguins
  fr: Le pique-nique des manchots
  de: Pinguin-Picknick
  it: Il picnic dei pinguini
  ru: Пикник пингвинов
  zh: 企鹅的野餐
  ja: ペンギンのピクニック
  ar: نزهة البطاريق
uuid: 59864a55-5bb8-4c45-8122-58f6627be613

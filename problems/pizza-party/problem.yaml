problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name:
  en: Pizza Party
  es: Fiesta de pizza
  pt: Festa da pizza
  fr: La fête de la pizza
  de: Die Pizzaparty
  it: La festa della pizza
  ru: Праздник пиццы
  zh: 披萨派对
  ja: ピザパーティー
  ar: حفلة البيتزا
uuid: 2be51bc4-3162-4a0b-9c6b-ac86fd72270b

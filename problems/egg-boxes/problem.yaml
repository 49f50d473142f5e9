problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name:
  en: Egg Boxes
  es: Cajas de huevos
  pt: Caixas de ovos
  fr: Les boîtes d’œufs
  de: Eierkartons
  it: Scatole di uova
  ru: Коробки для яиц
  zh: 鸡蛋装盒
  ja: たまごの箱づめ
  ar: علب البيض
uuid: 5dbda187-ae6a-4e65-a7bc-82de42d84531

problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name:
  en: The Goat Ferry
  es: La barca de las cabras
  pt: A travessia das cabras
  fr: La traversée des chèvres
  de: Die Ziegenfähre
  it: Il traghetto delle capre
  ru: Козья переправа
  zh: 山羊渡船
  ja: ヤギの渡し舟
  ar: عبّارة الماعز
uuid: bc9b3e02-b0ac-4504-9b5d-9301a35cc553

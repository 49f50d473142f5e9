problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name:
  en: The Great Sahara
  es: El gran Sahara
  pt: O grande Saara
  fr: Le grand Sahara
  de: Die große Sahara
  it: Il grande Sahara
  ru: Великая Сахара
  zh: 撒哈拉大沙漠
  ja: 大サハラ
  ar: الصحراء الكبرى
uuid: a8166636-2a36-40be-a546-a2216ba9303a
source: The contest problem The Great Sahara, after the board game Sahara

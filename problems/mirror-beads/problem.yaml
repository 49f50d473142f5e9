problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name:
  en: Mirror Beads
  es: Cuentas en el espejo
  pt: Miçangas no espelho
  fr: Perles en miroir
  de: Spiegelperlen
  it: Perline allo specchio
  ru: Зеркальные бусы
  zh: 镜像珠串
  ja: 鏡のビーズ
  ar: خرز المرايا
uuid: 15f95226-9da8-495c-8a70-f7e9597111e6

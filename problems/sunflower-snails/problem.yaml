problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name:
  en: Sunflower Snails
  es: Caracoles y girasoles
  pt: Caracóis e girassóis
  fr: Escargots et tournesols
  de: Schnecken auf Sonnenblumen
  it: Lumache sui girasoli
  ru: Улитки на подсолнухах
  zh: 向日葵上的蜗牛
  ja: ヒマワリとカタツムリ
  ar: حلزونات دوّار الشمس
uuid: b92669dc-88fa-413d-ac06-ed7c68ee0fd8

problem_format_version: 2025-09
type: [scoring, submit-answer]
name:
  en: Delivery Vans
  es: Furgonetas de reparto
  pt: Vans de entrega
  fr: Les camionnettes de livraison
  de: Lieferwagen
  it: I furgoni delle consegne
  ru: Фургоны доставки
  zh: 送货车
  ja: 配達トラック
  ar: شاحنات التوصيل
uuid: 6d189073-233b-4a03-a10a-4e5ed5be4274

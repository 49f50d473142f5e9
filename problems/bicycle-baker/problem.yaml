problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name:
  en: The Baker on a Bicycle
  es: El panadero en bicicleta
  pt: O padeiro de bicicleta
  fr: Le boulanger à vélo
  de: Der Bäcker auf dem Fahrrad
  it: Il fornaio in bicicletta
  ru: Пекарь на велосипеде
  zh: 骑自行车的面包师
  ja: 自転車のパン屋さん
  ar: الخبّاز على الدراجة
uuid: 451922d1-e728-4676-9c56-7b54d02cb22e

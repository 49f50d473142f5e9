problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name:
  en: The Treehouse Code
  es: La clave de la casa del árbol
  pt: O código da casa na árvore
  fr: Le code de la cabane
  de: Der Baumhaus-Code
  it: Il codice della casa sull’albero
  ru: Шифр домика на дереве
  zh: 树屋密码
  ja: ツリーハウスの暗号
  ar: شفرة بيت الشجرة
uuid: f0fd3c8f-dc54-42a6-bc56-c25104b7cb1f

# The translations are model-written.
version: 1
languagesInfo:
  en: {name: English, shortName: en}
  de: {name: Deutsch, shortName: de}
  ru: {name: Русский, shortName: ru}
  ja: {name: 日本語, shortName: ja}
  ar: {name: العربية, shortName: ar}
descriptions:
  arrived: "{0} is a ship's name"
languages:
  en:
    title: Harbour control
    arrived: "{0} has arrived."
    waiting: "{n, plural, =0 {No ships are} one {One ship is} other {# ships are}} waiting."
    help: "Left, right: language. Up, down: ships. P: pseudo-language."
  de:
    title: Hafenleitung
    arrived: "{0} ist angekommen."
    waiting: "{n, plural, =0 {Kein Schiff wartet} one {Ein Schiff wartet} other {# Schiffe warten}}."
    help: "Links, rechts: Sprache. Auf, ab: Schiffe. P: Pseudosprache."
  ru:
    title: Управление портом
    arrived: "Корабль {0} прибыл."
    waiting: "{n, plural, one {Ожидает # корабль} few {Ожидают # корабля} many {Ожидают # кораблей} other {Ожидают # корабля}}."
    help: "Влево, вправо: язык. Вверх, вниз: корабли. P: псевдоязык."
  ja:
    title: 港湾管制
    arrived: "{0}が到着しました。"
    waiting: "{n}隻の船が待機中です。"
    help: "左右：言語　上下：船の数　P：疑似言語"
  ar:
    title: مراقبة الميناء
    arrived: "وصلت السفينة {0} إلى الميناء."
    waiting: "{n, plural, zero {لا سفن} one {سفينة واحدة} two {سفينتان} few {# سفن} many {# سفينة} other {# سفينة}} في الانتظار."
    help: "يسار ويمين: اللغة. أعلى وأسفل: السفن. P: لغة وهمية."

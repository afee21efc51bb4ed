# The translations are model-written, and no native speaker has checked them.
version: 1
languagesInfo:
  en: { name: English, shortName: en }
  de: { name: Deutsch, shortName: de }
  ru: { name: Русский, shortName: ru }
  ja: { name: 日本語, shortName: ja }
  zh: { name: 简体中文, shortName: zh }
  ar: { name: العربية, shortName: ar }
descriptions:
  title: The game's name, which stays as it is
  crew.1: The stock names of the player's ships, crew.1 to crew.6; short, and freely adapted
  raider: An enemy ship's name, from its class and its number
  span: A range of distances in hexes
  engage: The button that starts a battle
  lost: Said of a ship that was destroyed
  lancer: A ship built around one long gun
  tender: A repair ship
  log.hit: "{ship} and {target} are names, of any gender; {n} is the damage"
languages:
  en:
    title: Farlight
    tagline: Three battles for the last beacon
    credits: The art and the sound are made by code. A language model wrote the translations, and no native speaker has checked them.
    battle.1: The Picket
    battle.1.story: Raiders have put out the Farlight beacon, and without it no ship finds the colony. Their picket holds the belt. Clear the way.
    battle.1.hint: Select a ship, then a blue hex to move, then a marked raider to fire. The lancer hits hardest when it stands still.
    battle.2: The Convoy
    battle.2.story: A freighter carries the beacon's new lens. The raiders know its course, and more of them are on their way.
    battle.2.hint: Nebulae hide the freighter from distant guns. A ship on a red warning keeps raiders from jumping in there.
    battle.3: The Flagship
    battle.3.story: The raiders' dreadnought lies at the beacon. Destroy it, and the rest will scatter.
    battle.3.hint: The dreadnought waits until round 4, unless it is provoked. Thin out its escort first, and keep your tender close.
    goal.rout: Destroy all raiders
    goal.escort: Bring the freighter to the gate
    goal.flagship: Destroy the dreadnought
    engage: Engage
    victory: Victory
    victory.story: The way is clear. Each ship that survived gains a point of hull for each kill, up to three.
    defeat: Defeat
    defeat.story: The beacon stays dark. Use cover, and turn all your guns on one raider at a time.
    retry: Try again
    lost: Lost
    kills: "{n, plural, one {# kill} other {# kills}}"
    ending: The beacon burns
    ending.story: Farlight shines again, and the first ships are already turning toward it. The colony will remember these names.
    slot: "{battle}, round {round}"
    load-failed: This save cannot be read.
    round: Round {n}
    turn.fleet: Your turn
    turn.raiders: Raiders' turn
    end-turn.ask: A ship still has a target. End the turn anyway?
    action.end_turn: End turn
    action.select: Select
    action.deselect: Deselect
    action.next_ship: Next ship
    action.details: Details
    action.undo: Undo move
    action.fleet: Fleets
    action.manual: Manual
    crew.1: Kestrel
    crew.2: Resolute
    crew.3: Longbow
    crew.4: Bastion
    crew.5: Lantern
    crew.6: Valiant
    raider: "{class} {n}"
    rename: Rename
    continue: Continue
    rename.tip: Give this ship a name of your own
    corvette: Corvette
    corvette.about: Fast. It can move on after firing.
    frigate: Frigate
    frigate.about: Sturdy, with guns of middle range.
    lancer: Lancer
    lancer.about: Long range only. 2 more damage if it has not moved.
    cruiser: Cruiser
    cruiser.about: Armoured, with heavy guns of short range.
    tender: Tender
    tender.about: Unarmed. It repairs a nearby ship.
    freighter: Freighter
    freighter.about: Slow and unarmed. It must survive.
    dreadnought: Dreadnought
    dreadnought.about: Slow, armoured and deadly.
    asteroid: Asteroid
    asteroid.about: Stops ships and shots.
    nebula: Nebula
    nebula.about: Costs 2 moves, and no shot passes through. A ship inside can be hit only from 2 hexes or less.
    debris: Debris
    debris.about: "Cover: a ship here takes 1 less damage."
    gate: Gate
    gate.about: The freighter escapes here.
    warning: A raider jumps in here next round, unless the hex is taken.
    name: Name
    class: Class
    hull: Hull
    speed: Speed
    range: Range
    damage: Damage
    repair: Repair
    armor: Armour
    span: "{from}–{to}"
    hull.left: Hull {hull} of {full}
    fleet.hint: Sort by any column, or open a row for that ship's window.
    tip.own: "{ship} ({class}), hull {hull} of {full}"
    tip.raider: "{ship}, hull {hull} of {full}"
    shot.damage: Fire for {n} damage
    shot.repair: Repair {n} hull
    shot.braced: +2 for standing still
    shot.crossfire: +1 for crossfire
    shot.cover: −1 for cover
    shot.armor: −1 for armour
    log.start: The fleet awaits your orders.
    log.hit: "{ship} hits {target} for {n, plural, one {# point} other {# points}}."
    log.repair: "{ship} repairs {target} by {n}."
    log.destroyed: "{ship} is destroyed."
    log.arrived: "{ship} jumps in."
    manual.orders: Orders
    manual.ships: Ships
    manual.terrain: Terrain
    rule.turn: In your turn each ship may move, and then fire once. A blue arrow above it means that it can move, and a gold dot that it can fire.
    rule.aim: No shot misses. Point at a blue hex to see what the ship could hit from there, and how hard. A red number is a kill.
    rule.crossfire: "Crossfire: a shot does 1 more damage if another of your armed ships is next to the target. Raiders do the same."
    rule.threat: With no ship selected, point at a raider to see how far it threatens.
    rule.veterans: Ships that survive a battle gain hull for their kills. Lost ships are replaced by new ones.
  de:
    title: Farlight
    tagline: Drei Schlachten um das letzte Leuchtfeuer
    credits: Grafik und Ton entstehen aus Code. Die Übersetzungen stammen von einem Sprachmodell und sind nicht muttersprachlich geprüft.
    battle.1: Der Vorposten
    battle.1.story: Plünderer haben das Leuchtfeuer Farlight gelöscht, und ohne sein Licht findet kein Schiff die Kolonie. Ihr Vorposten hält den Gürtel. Mach den Weg frei.
    battle.1.hint: Wähle ein Schiff, dann ein blaues Feld zum Ziehen, dann einen markierten Gegner zum Feuern. Der Lanzierer trifft im Stand am härtesten.
    battle.2: Der Geleitzug
    battle.2.story: Ein Frachter bringt die neue Linse des Leuchtfeuers. Die Plünderer kennen seinen Kurs, und weitere sind unterwegs.
    battle.2.hint: Nebel verbergen den Frachter vor fernen Geschützen. Ein Schiff auf einer roten Warnung verhindert dort den Einsprung.
    battle.3: Das Flaggschiff
    battle.3.story: Das Schlachtschiff der Plünderer liegt am Leuchtfeuer. Zerstöre es, und der Rest wird fliehen.
    battle.3.hint: Das Schlachtschiff wartet bis Runde 4, wenn es nicht gereizt wird. Lichte erst sein Geleit und halte den Tender in der Nähe.
    goal.rout: Zerstöre alle Plünderer
    goal.escort: Bring den Frachter zum Tor
    goal.flagship: Zerstöre das Schlachtschiff
    engage: Angreifen
    victory: Sieg
    victory.story: Der Weg ist frei. Jedes überlebende Schiff erhält einen Rumpfpunkt je Abschuss, höchstens drei.
    defeat: Niederlage
    defeat.story: Das Leuchtfeuer bleibt dunkel. Nutze Deckung und richte alle Geschütze auf einen Gegner.
    retry: Noch einmal
    lost: Verloren
    kills: "{n, plural, one {# Abschuss} other {# Abschüsse}}"
    ending: Das Feuer brennt
    ending.story: Farlight leuchtet wieder, und die ersten Schiffe nehmen schon Kurs darauf. Die Kolonie wird diese Namen nicht vergessen.
    slot: "{battle}, Runde {round}"
    load-failed: Dieser Spielstand ist nicht lesbar.
    round: Runde {n}
    turn.fleet: Dein Zug
    turn.raiders: Zug der Plünderer
    end-turn.ask: Ein Schiff hat noch ein Ziel. Zug trotzdem beenden?
    action.end_turn: Zug beenden
    action.select: Auswählen
    action.deselect: Abwählen
    action.next_ship: Nächstes Schiff
    action.details: Details
    action.undo: Zurückziehen
    action.fleet: Flotten
    action.manual: Handbuch
    crew.1: Turmfalke
    crew.2: Standhaft
    crew.3: Langbogen
    crew.4: Bastion
    crew.5: Laterne
    crew.6: Wagemut
    raider: "{class} {n}"
    rename: Umbenennen
    continue: Weiter
    rename.tip: Gib diesem Schiff einen eigenen Namen
    corvette: Korvette
    corvette.about: Schnell. Kann nach dem Feuern weiterziehen.
    frigate: Fregatte
    frigate.about: Robust, mit mittlerer Reichweite.
    lancer: Lanzierer
    lancer.about: Nur auf Distanz. 2 Schaden mehr, wenn er nicht gezogen ist.
    cruiser: Kreuzer
    cruiser.about: Gepanzert, mit schweren Nahgeschützen.
    tender: Tender
    tender.about: Unbewaffnet. Repariert ein nahes Schiff.
    freighter: Frachter
    freighter.about: Langsam und unbewaffnet. Muss überleben.
    dreadnought: Schlachtschiff
    dreadnought.about: Langsam, gepanzert und tödlich.
    asteroid: Asteroid
    asteroid.about: Hält Schiffe und Schüsse auf.
    nebula: Nebel
    nebula.about: Kostet 2 Schritte, und kein Schuss dringt hindurch. Ein Schiff darin ist nur aus bis zu 2 Feldern zu treffen.
    debris: Trümmer
    debris.about: "Deckung: Ein Schiff erleidet hier 1 Schaden weniger."
    gate: Tor
    gate.about: Hier entkommt der Frachter.
    warning: Nächste Runde springt hier ein Plünderer ein, wenn das Feld frei ist.
    name: Name
    class: Klasse
    hull: Rumpf
    speed: Tempo
    range: Reichweite
    damage: Schaden
    repair: Reparatur
    armor: Panzerung
    span: "{from}–{to}"
    hull.left: Rumpf {hull} von {full}
    fleet.hint: Sortiere nach einer Spalte oder öffne eine Zeile für das Schiffsfenster.
    tip.own: "{ship} ({class}), Rumpf {hull} von {full}"
    tip.raider: "{ship}, Rumpf {hull} von {full}"
    shot.damage: "Feuern: {n} Schaden"
    shot.repair: "Reparieren: {n} Rumpf"
    shot.braced: +2 im Stand
    shot.crossfire: +1 durch Kreuzfeuer
    shot.cover: −1 durch Deckung
    shot.armor: −1 durch Panzerung
    log.start: Die Flotte erwartet deine Befehle.
    log.hit: "{ship} trifft {target}: {n} Schaden."
    log.repair: "{ship} repariert {target} um {n}."
    log.destroyed: "{ship} ist zerstört."
    log.arrived: "{ship} springt ein."
    manual.orders: Befehle
    manual.ships: Schiffe
    manual.terrain: Gelände
    rule.turn: In deinem Zug darf jedes Schiff ziehen und dann einmal feuern. Ein blauer Pfeil darüber heißt, dass es ziehen kann, ein goldener Punkt, dass es feuern kann.
    rule.aim: Kein Schuss geht fehl. Zeige auf ein blaues Feld, um zu sehen, was das Schiff von dort wie hart trifft. Eine rote Zahl ist ein Abschuss.
    rule.crossfire: "Kreuzfeuer: Ein Schuss macht 1 Schaden mehr, wenn ein weiteres bewaffnetes Schiff von dir neben dem Ziel steht. Das gilt auch für Plünderer."
    rule.threat: Zeige ohne gewähltes Schiff auf einen Plünderer, um seinen Gefahrenbereich zu sehen.
    rule.veterans: Überlebende Schiffe erhalten Rumpf für ihre Abschüsse. Verlorene werden durch neue ersetzt.
  ru:
    title: Farlight
    tagline: Три битвы за последний маяк
    credits: Графика и звук созданы кодом. Переводы написаны языковой моделью и не проверены носителями языка.
    battle.1: Дозор
    battle.1.story: Налётчики погасили маяк «Фарлайт», и без него ни один корабль не найдёт колонию. Их дозор стережёт пояс астероидов. Расчистите путь.
    battle.1.hint: Выберите корабль, затем синюю клетку для хода и отмеченного врага для выстрела. Копейщик бьёт сильнее всего с места.
    battle.2: Конвой
    battle.2.story: Транспорт везёт новую линзу для маяка. Налётчики знают его курс, и к ним идёт подмога.
    battle.2.hint: Туманность скрывает транспорт от дальних орудий. Корабль на красной метке не даёт врагу выйти там из прыжка.
    battle.3: Флагман
    battle.3.story: Дредноут налётчиков стоит у самого маяка. Уничтожьте его, и остальные разбегутся.
    battle.3.hint: Дредноут ждёт до 4-го раунда, если его не тревожить. Сначала проредите охрану и держите ремонтник рядом.
    goal.rout: Уничтожьте всех налётчиков
    goal.escort: Доведите транспорт до врат
    goal.flagship: Уничтожьте дредноут
    engage: В бой
    victory: Победа
    victory.story: Путь свободен. Уцелевшие корабли получают по единице корпуса за каждую победу, но не больше трёх.
    defeat: Поражение
    defeat.story: Маяк не зажёгся. Пользуйтесь укрытиями и сосредоточивайте огонь на одной цели.
    retry: Ещё раз
    lost: Потерян
    kills: "{n, plural, one {# победа} few {# победы} many {# побед} other {# победы}}"
    ending: Маяк горит
    ending.story: «Фарлайт» снова светит, и первые корабли уже идут на его огонь. Колония запомнит эти имена.
    slot: "{battle}, раунд {round}"
    load-failed: Это сохранение не читается.
    round: Раунд {n}
    turn.fleet: Ваш ход
    turn.raiders: Ход налётчиков
    end-turn.ask: У одного из кораблей ещё есть цель. Всё равно завершить ход?
    action.end_turn: Конец хода
    action.select: Выбрать
    action.deselect: Снять выбор
    action.next_ship: Следующий корабль
    action.details: Сведения
    action.undo: Вернуть
    action.fleet: Флоты
    action.manual: Справка
    crew.1: Пустельга
    crew.2: Решительный
    crew.3: Стрела
    crew.4: Бастион
    crew.5: Светоч
    crew.6: Отважный
    raider: "{class} {n}"
    rename: Переименовать
    continue: Дальше
    rename.tip: Дайте кораблю своё имя
    corvette: Корвет
    corvette.about: Быстр. Может двигаться после выстрела.
    frigate: Фрегат
    frigate.about: Крепок, с орудиями средней дальности.
    lancer: Копейщик
    lancer.about: Бьёт только издали. Урон выше на 2, если не двигался.
    cruiser: Крейсер
    cruiser.about: Броня и тяжёлые орудия ближнего боя.
    tender: Ремонтник
    tender.about: Безоружен. Чинит корабль поблизости.
    freighter: Транспорт
    freighter.about: Медлителен и безоружен. Должен уцелеть.
    dreadnought: Дредноут
    dreadnought.about: Медленный, бронированный и смертоносный.
    asteroid: Астероид
    asteroid.about: Преграждает путь кораблям и выстрелам.
    nebula: Туманность
    nebula.about: Стоит 2 шага, сквозь неё нельзя стрелять. В корабль внутри можно попасть не дальше чем с 2 клеток.
    debris: Обломки
    debris.about: "Укрытие: урон кораблю здесь ниже на 1."
    gate: Врата
    gate.about: Отсюда уходит транспорт.
    warning: В следующем раунде здесь появится враг, если клетка свободна.
    name: Имя
    class: Класс
    hull: Корпус
    speed: Ход
    range: Дальность
    damage: Урон
    repair: Ремонт
    armor: Броня
    span: "{from}–{to}"
    hull.left: "Корпус: {hull} из {full}"
    fleet.hint: Сортируйте по столбцам или откройте строку, чтобы увидеть корабль.
    tip.own: "{ship} ({class}), корпус {hull} из {full}"
    tip.raider: "{ship}, корпус {hull} из {full}"
    shot.damage: "Огонь: урон {n}"
    shot.repair: "Ремонт: корпус +{n}"
    shot.braced: +2 за стрельбу с места
    shot.crossfire: +1 за перекрёстный огонь
    shot.cover: −1 за укрытие
    shot.armor: −1 за броню
    log.start: Флот ждёт приказов.
    log.hit: "{ship} попадает в цель «{target}»: {n, plural, one {# единица} few {# единицы} many {# единиц} other {# единицы}} урона."
    log.repair: "{ship} чинит корабль «{target}»: +{n}."
    log.destroyed: Корабль «{ship}» уничтожен.
    log.arrived: "{ship} выходит из прыжка."
    manual.orders: Приказы
    manual.ships: Корабли
    manual.terrain: Местность
    rule.turn: За ход каждый корабль может переместиться, а затем один раз выстрелить. Синяя стрелка над ним — можно идти, золотая точка — можно стрелять.
    rule.aim: Промахов не бывает. Наведите курсор на синюю клетку, чтобы увидеть цели и урон оттуда. Красное число — цель будет уничтожена.
    rule.crossfire: "Перекрёстный огонь: урон выше на 1, если рядом с целью стоит другой ваш боевой корабль. Налётчики тоже так умеют."
    rule.threat: Когда корабль не выбран, наведите курсор на врага, чтобы увидеть зону угрозы.
    rule.veterans: Уцелевшие корабли получают прочность за победы. Потерянные заменяются новыми.
  ja:
    title: Farlight
    tagline: 最後の灯台をめぐる三つの戦い
    credits: グラフィックとサウンドはコードで生成しています。翻訳は言語モデルによるもので、母語話者の確認は受けていません。
    battle.1: 哨戒線
    battle.1.story: 襲撃者がファーライト灯台の灯を消した。灯がなければ、どの船も植民地にたどり着けない。小惑星帯に陣取る敵の哨戒部隊を排除せよ。
    battle.1.hint: 艦を選び、青いマスで移動、印の付いた敵で攻撃します。狙撃艦は動かずに撃つと最も強力です。
    battle.2: 護送船団
    battle.2.story: 輸送船が灯台の新しいレンズを運んでいる。敵は航路を知っており、増援も向かっている。
    battle.2.hint: 星雲は遠くの砲から輸送船を隠します。赤い警告のマスに艦を置くと、敵はそこに出現できません。
    battle.3: 旗艦
    battle.3.story: 敵の弩級戦艦が灯台に居座っている。これを沈めれば、残りは散り散りになるだろう。
    battle.3.hint: 弩級戦艦は刺激しなければ第4ラウンドまで動きません。まず護衛を減らし、工作艦を近くに置きましょう。
    goal.rout: 敵を全滅させよ
    goal.escort: 輸送船をゲートまで護送せよ
    goal.flagship: 弩級戦艦を撃沈せよ
    engage: 出撃
    victory: 勝利
    victory.story: 航路は開かれた。生き残った艦は撃沈1隻につき船体が1増える（最大3）。
    defeat: 敗北
    defeat.story: 灯台は暗いままだ。遮蔽を使い、一隻ずつ集中攻撃しよう。
    retry: 再挑戦
    lost: 喪失
    kills: 撃沈{n}隻
    ending: 灯台に灯がともる
    ending.story: ファーライトは再び輝き、最初の船がもう針路を向けている。植民地はこの名を忘れないだろう。
    slot: "{battle}・第{round}ラウンド"
    load-failed: このセーブデータは読み込めません。
    round: 第{n}ラウンド
    turn.fleet: 自軍のターン
    turn.raiders: 敵のターン
    end-turn.ask: まだ目標のある艦がいます。ターンを終了しますか？
    action.end_turn: ターン終了
    action.select: 決定
    action.deselect: 選択解除
    action.next_ship: 次の艦
    action.details: 詳細
    action.undo: 移動取消
    action.fleet: 艦隊一覧
    action.manual: 遊び方
    crew.1: ハヤブサ
    crew.2: フクツ
    crew.3: アズサユミ
    crew.4: イワオ
    crew.5: トモシビ
    crew.6: イサミ
    raider: 敵{class}{n}
    rename: 名前を変更
    continue: 次へ
    rename.tip: この艦に好きな名前を付けられます
    corvette: コルベット
    corvette.about: 高速。攻撃の後も移動できる。
    frigate: フリゲート
    frigate.about: 頑丈で、中距離の砲を持つ。
    lancer: 狙撃艦
    lancer.about: 遠距離専用。移動していなければダメージが2増える。
    cruiser: 巡洋艦
    cruiser.about: 装甲と、射程の短い重砲を持つ。
    tender: 工作艦
    tender.about: 非武装。近くの味方を修理する。
    freighter: 輸送船
    freighter.about: 低速で非武装。守り抜くこと。
    dreadnought: 弩級戦艦
    dreadnought.about: 低速だが、装甲と火力は圧倒的。
    asteroid: 小惑星
    asteroid.about: 移動も射線もさえぎる。
    nebula: 星雲
    nebula.about: 移動力を2使い、射線を通さない。中の艦は2マス以内からしか狙えない。
    debris: 残骸
    debris.about: 遮蔽：ここにいる艦は受けるダメージが1減る。
    gate: ゲート
    gate.about: 輸送船はここから脱出する。
    warning: マスが空いていれば、次のラウンドに敵がここに出現する。
    name: 艦名
    class: 艦種
    hull: 船体
    speed: 移動力
    range: 射程
    damage: 威力
    repair: 修理量
    armor: 装甲
    span: "{from}～{to}"
    hull.left: 船体 {hull}/{full}
    fleet.hint: 列で並べ替えできます。行を開くと艦の詳細を表示します。
    tip.own: "{ship}（{class}）船体 {hull}/{full}"
    tip.raider: "{ship} 船体 {hull}/{full}"
    shot.damage: 攻撃：{n}ダメージ
    shot.repair: 修理：船体を{n}回復
    shot.braced: 静止射撃 +2
    shot.crossfire: 十字砲火 +1
    shot.cover: 遮蔽 −1
    shot.armor: 装甲 −1
    log.start: 艦隊は命令を待っている。
    log.hit: "{ship}の攻撃、{target}に{n}ダメージ。"
    log.repair: "{ship}が{target}を{n}修理した。"
    log.destroyed: "{ship}は撃沈された。"
    log.arrived: "{ship}が出現した。"
    manual.orders: 命令
    manual.ships: 艦種
    manual.terrain: 地形
    rule.turn: 各艦は1ターンに移動と1回の攻撃ができます。艦の上の青い矢印は移動可能、金色の点は攻撃可能の印です。
    rule.aim: 攻撃は必ず命中します。青いマスを指すと、そこから狙える敵とダメージが分かります。赤い数字は撃沈できる印です。
    rule.crossfire: 十字砲火：別の味方の武装艦が目標に隣接していると、ダメージが1増えます。敵も同様です。
    rule.threat: 艦を選んでいないときに敵を指すと、その脅威範囲が見えます。
    rule.veterans: 生き残った艦は撃沈数に応じて船体が増えます。失った艦は新造艦で補充されます。
  zh:
    title: Farlight
    tagline: 为最后的灯塔而战的三场战役
    credits: 美术与音效均由代码生成。译文由语言模型撰写，未经母语者校对。
    battle.1: 前哨战
    battle.1.story: 劫掠者熄灭了远光灯塔，没有它，任何船都找不到殖民地。他们的前哨部队把守着小行星带。请扫清航路。
    battle.1.hint: 先选择舰船，再选蓝色格子移动，然后选带标记的敌舰开火。狙击舰原地不动时威力最大。
    battle.2: 护航
    battle.2.story: 一艘货船载着灯塔的新透镜。劫掠者已掌握它的航线，增援也在路上。
    battle.2.hint: 星云能让货船躲过远处的火炮。把舰船停在红色警告格上，敌舰就无法在那里跃迁进入。
    battle.3: 旗舰
    battle.3.story: 劫掠者的无畏舰就停在灯塔旁。摧毁它，其余敌人便会四散而逃。
    battle.3.hint: 只要不去招惹，无畏舰会等到第4回合才行动。先削弱它的护卫，并让维修舰紧跟舰队。
    goal.rout: 消灭所有劫掠者
    goal.escort: 护送货船抵达星门
    goal.flagship: 摧毁无畏舰
    engage: 出击
    victory: 胜利
    victory.story: 航路已畅通。幸存的舰船每击毁一艘敌舰，船体便增加1点，最多3点。
    defeat: 失败
    defeat.story: 灯塔依旧黯淡。请利用掩护，集中火力逐个击破。
    retry: 再试一次
    lost: 已损失
    kills: 击毁{n}艘
    ending: 灯塔重燃
    ending.story: 远光灯塔再度亮起，第一批船只已朝它驶来。殖民地将铭记这些名字。
    slot: "{battle}，第{round}回合"
    load-failed: 无法读取此存档。
    round: 第{n}回合
    turn.fleet: 我方行动
    turn.raiders: 敌方行动
    end-turn.ask: 还有舰船有可用目标。仍要结束回合吗？
    action.end_turn: 结束回合
    action.select: 选择
    action.deselect: 取消选择
    action.next_ship: 下一艘
    action.details: 详情
    action.undo: 撤销移动
    action.fleet: 舰队
    action.manual: 手册
    crew.1: 红隼
    crew.2: 坚毅
    crew.3: 长弓
    crew.4: 堡垒
    crew.5: 提灯
    crew.6: 勇者
    raider: 敌{class}{n}
    rename: 重命名
    continue: 继续
    rename.tip: 为这艘舰船起个名字
    corvette: 轻护舰
    corvette.about: 速度快，开火后仍可移动。
    frigate: 护卫舰
    frigate.about: 坚固耐用，配备中程火炮。
    lancer: 狙击舰
    lancer.about: 只能远程攻击。未移动时伤害增加2点。
    cruiser: 巡洋舰
    cruiser.about: 装甲厚重，配备近程重炮。
    tender: 维修舰
    tender.about: 没有武装，可维修附近的友舰。
    freighter: 货船
    freighter.about: 缓慢且没有武装，必须存活。
    dreadnought: 无畏舰
    dreadnought.about: 行动迟缓，但装甲厚重、火力致命。
    asteroid: 小行星
    asteroid.about: 阻挡舰船和炮火。
    nebula: 星云
    nebula.about: 消耗2点移动力，炮火无法穿过。其中的舰船只会被2格以内的敌人击中。
    debris: 残骸
    debris.about: 掩护：此处的舰船所受伤害减少1点。
    gate: 星门
    gate.about: 货船从这里撤离。
    warning: 若此格无人占据，下回合将有敌舰在此出现。
    name: 名称
    class: 舰种
    hull: 船体
    speed: 移动力
    range: 射程
    damage: 伤害
    repair: 维修量
    armor: 装甲
    span: "{from}～{to}"
    hull.left: 船体 {hull}/{full}
    fleet.hint: 可按任意列排序；打开一行即可查看该舰。
    tip.own: "{ship}（{class}）船体 {hull}/{full}"
    tip.raider: "{ship} 船体 {hull}/{full}"
    shot.damage: 开火：{n}点伤害
    shot.repair: 维修：恢复{n}点船体
    shot.braced: 原地射击 +2
    shot.crossfire: 交叉火力 +1
    shot.cover: 掩护 −1
    shot.armor: 装甲 −1
    log.start: 舰队正在等候命令。
    log.hit: "{ship}命中{target}，造成{n}点伤害。"
    log.repair: "{ship}为{target}修复了{n}点船体。"
    log.destroyed: "{ship}被摧毁。"
    log.arrived: "{ship}跃迁进入战场。"
    manual.orders: 命令
    manual.ships: 舰船
    manual.terrain: 地形
    rule.turn: 每回合每艘舰船可以先移动，再开火一次。上方的蓝色箭头表示还能移动，金色圆点表示还能开火。
    rule.aim: 攻击必定命中。指向蓝色格子，可查看从那里能打到谁、伤害多少。红色数字表示可以击毁。
    rule.crossfire: 交叉火力：若有另一艘己方武装舰紧邻目标，伤害增加1点。敌方同样如此。
    rule.threat: 未选择舰船时指向敌舰，可查看它的威胁范围。
    rule.veterans: 幸存的舰船会按击毁数增加船体。损失的舰船由新舰补充。
  ar:
    title: Farlight
    tagline: ثلاث معارك من أجل المنارة الأخيرة
    credits: الرسوم والأصوات مولَّدة برمجيًا. كتب الترجماتِ نموذج لغوي، ولم يراجعها متحدث أصلي.
    battle.1: خط الحراسة
    battle.1.story: أطفأ المغيرون منارة «فارلايت»، ومن دونها لا تهتدي سفينة إلى المستعمرة. تسيطر دوريتهم على حزام الكويكبات. افتح الطريق.
    battle.1.hint: اختر سفينة، ثم خانة زرقاء للتحرك، ثم عدوًا محددًا لإطلاق النار. تكون ضربة الرامحة أقوى وهي ثابتة.
    battle.2: القافلة
    battle.2.story: تحمل سفينة شحن العدسة الجديدة للمنارة. يعرف المغيرون مسارها، والمزيد منهم في الطريق.
    battle.2.hint: تخفي السدم سفينة الشحن عن المدافع البعيدة. ووقوف سفينة على التحذير الأحمر يمنع العدو من الظهور هناك.
    battle.3: سفينة القيادة
    battle.3.story: ترابض بارجة المغيرين عند المنارة. دمّرها وسيتفرق الباقون.
    battle.3.hint: تنتظر البارجة حتى الجولة 4 ما لم تُستفز. أضعف حراستها أولًا، وأبقِ سفينة الإصلاح قريبة.
    goal.rout: دمّر جميع المغيرين
    goal.escort: أوصل سفينة الشحن إلى البوابة
    goal.flagship: دمّر البارجة
    engage: إلى المعركة
    victory: النصر
    victory.story: الطريق مفتوح. تكسب كل سفينة ناجية نقطة هيكل عن كل سفينة دمّرتها، حتى ثلاث نقاط.
    defeat: الهزيمة
    defeat.story: ما زالت المنارة مطفأة. استفد من السواتر، وركّز نيرانك على عدو واحد في كل مرة.
    retry: حاول مجددًا
    lost: فُقدت
    kills: "{n, plural, zero {لم تدمّر شيئًا} one {دمّرت سفينة واحدة} two {دمّرت سفينتين} few {دمّرت # سفن} many {دمّرت # سفينة} other {دمّرت # سفينة}}"
    ending: المنارة تضيء
    ending.story: عادت «فارلايت» تسطع، وبدأت أولى السفن تتجه نحوها. ستذكر المستعمرة هذه الأسماء.
    slot: "{battle}، الجولة {round}"
    load-failed: تتعذر قراءة هذا الحفظ.
    round: الجولة {n}
    turn.fleet: دورك
    turn.raiders: دور المغيرين
    end-turn.ask: ما زال لدى إحدى السفن هدف. هل تنهي الدور على أي حال؟
    action.end_turn: إنهاء الدور
    action.select: اختيار
    action.deselect: إلغاء الاختيار
    action.next_ship: السفينة التالية
    action.details: التفاصيل
    action.undo: تراجع
    action.fleet: الأساطيل
    action.manual: الدليل
    crew.1: العوسق
    crew.2: العزيمة
    crew.3: القوس
    crew.4: الحصن
    crew.5: القنديل
    crew.6: الباسلة
    raider: "{class} {n}"
    rename: إعادة التسمية
    continue: متابعة
    rename.tip: اختر اسمًا لهذه السفينة
    corvette: فرقيطة
    corvette.about: سريعة، ويمكنها التحرك بعد إطلاق النار.
    frigate: فرقاطة
    frigate.about: متينة، ومدافعها متوسطة المدى.
    lancer: رامحة
    lancer.about: بعيدة المدى فقط. يزيد ضررها 2 إن لم تتحرك.
    cruiser: طرّاد
    cruiser.about: مدرّع، ومدافعه ثقيلة قصيرة المدى.
    tender: سفينة إصلاح
    tender.about: غير مسلحة. تصلح سفينة قريبة.
    freighter: سفينة شحن
    freighter.about: بطيئة وغير مسلحة، ويجب أن تنجو.
    dreadnought: بارجة
    dreadnought.about: بطيئة ومدرّعة وفتّاكة.
    asteroid: كويكب
    asteroid.about: يوقف السفن والطلقات.
    nebula: سديم
    nebula.about: يكلّف خطوتين ولا تعبره الطلقات. لا تُصاب السفينة داخله إلا من خانتين أو أقل.
    debris: حطام
    debris.about: "ساتر: يقل الضرر على السفينة هنا بمقدار 1."
    gate: بوابة
    gate.about: من هنا تنجو سفينة الشحن.
    warning: سيظهر عدو هنا في الجولة القادمة إن بقيت الخانة فارغة.
    name: الاسم
    class: الفئة
    hull: الهيكل
    speed: السرعة
    range: المدى
    damage: الضرر
    repair: الإصلاح
    armor: الدرع
    span: من {from} إلى {to}
    hull.left: الهيكل {hull} من {full}
    fleet.hint: رتّب حسب أي عمود، أو افتح صفًا لعرض نافذة السفينة.
    tip.own: "{ship} ({class})، الهيكل {hull} من {full}"
    tip.raider: "{ship}، الهيكل {hull} من {full}"
    shot.damage: "إطلاق النار: الضرر {n}"
    shot.repair: إصلاح الهيكل بمقدار {n}
    shot.braced: الثبات يزيد 2
    shot.crossfire: النيران المتقاطعة تزيد 1
    shot.cover: الساتر ينقص 1
    shot.armor: الدرع ينقص 1
    log.start: الأسطول بانتظار أوامرك.
    log.hit: أصابت {ship} الهدف {target} {n, plural, zero {بلا ضرر} one {بنقطة واحدة} two {بنقطتين} few {بـ# نقاط} many {بـ# نقطة} other {بـ# نقطة}}.
    log.repair: أصلحت {ship} السفينة {target} بمقدار {n}.
    log.destroyed: دُمّرت السفينة {ship}.
    log.arrived: ظهرت السفينة {ship}.
    manual.orders: الأوامر
    manual.ships: السفن
    manual.terrain: التضاريس
    rule.turn: في دورك تتحرك كل سفينة ثم تطلق النار مرة واحدة. السهم الأزرق فوقها يعني أنها تستطيع التحرك، والنقطة الذهبية أنها تستطيع الإطلاق.
    rule.aim: لا تخطئ أي طلقة. أشر إلى خانة زرقاء لترى ما تصيبه السفينة منها ومقدار الضرر. الرقم الأحمر يعني تدمير الهدف.
    rule.crossfire: "النيران المتقاطعة: يزيد الضرر 1 إذا جاورت الهدفَ سفينة مسلحة أخرى من سفنك. وينطبق ذلك على المغيرين أيضًا."
    rule.threat: أشر إلى عدو من دون اختيار سفينة لترى مدى تهديده.
    rule.veterans: تكسب السفن الناجية هيكلًا أقوى بما دمّرته، وتُعوَّض المفقودة بسفن جديدة.

# The German texts are model-written.
version: 1
languagesInfo:
  en: { name: English, shortName: en }
  de: { name: Deutsch, shortName: de }
languages:
  en:
    tagline: Light the three beacons of Ember Isle
    press-start: Press {confirm}
    press-on: Press {confirm}
    island: Ember Isle
    choose-level: Choose a path and press {confirm}
    level1: Clover Meadow
    level2: Sunset Ramparts
    level3: Glimmer Hollow
    best: "Best: {0} s"
    hint-run: "{jump}: jump. Hold it to go higher."
    hint-stomp: Slimes are soft. Land on them!
    hint-crate: Too high? Crates can be pushed.
    hint-spiky: "Never land on a beetle.\nHurt? Press {inventory} and eat a berry."
    hint-ladder: "{up}: climb a ladder."
    hint-gate: Locked. The key lies up high.
    hint-spikes: Crates do not mind spikes.
    hint-dark: Follow the lights, and look up.
    action.inventory: Satchel
    satchel: Satchel
    hearts: Hearts
    gems: Finds
    coins: Coins
    berries: Berries
    eat-berry: Eat a berry to heal
    buy-berry: Trade 25 coins for a berry
    leave: Back to the map
    erase-ask: Forget every beacon, gem and coin?
    cleared: Beacon lit!
    time: "Time: {0} s"
    falls: "Falls: {0}"
    the-end: The isle shines!
    thanks: Thank you for playing.
  de:
    tagline: Entzünde die drei Feuer der Glutinsel
    press-start: Drücke {confirm}
    press-on: Drücke {confirm}
    island: Glutinsel
    choose-level: Wähle einen Weg und drücke {confirm}
    level1: Kleewiese
    level2: Abendzinnen
    level3: Glimmergrotte
    best: "Bestzeit: {0} s"
    hint-run: "{jump}: springen. Halten für mehr Höhe."
    hint-stomp: Schleime sind weich. Spring drauf!
    hint-crate: Zu hoch? Kisten lassen sich schieben.
    hint-spiky: "Lande nie auf einem Käfer.\nVerletzt? Drücke {inventory} und iss eine Beere."
    hint-ladder: "{up}: eine Leiter erklimmen."
    hint-gate: Verschlossen. Der Schlüssel liegt oben.
    hint-spikes: Kisten stören sich nicht an Stacheln.
    hint-dark: Folge den Lichtern und sieh nach oben.
    action.inventory: Tasche
    satchel: Tasche
    hearts: Herzen
    gems: Funde
    coins: Münzen
    berries: Beeren
    eat-berry: Eine Beere essen und heilen
    buy-berry: 25 Münzen gegen eine Beere
    leave: Zurück zur Karte
    erase-ask: Alle Leuchtfeuer, Edelsteine und Münzen vergessen?
    cleared: Es brennt!
    time: "Zeit: {0} s"
    falls: "Stürze: {0}"
    the-end: Die Insel strahlt!
    thanks: Danke fürs Spielen.

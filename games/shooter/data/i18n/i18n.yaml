# The German texts are model-written.
version: 1
languagesInfo:
  en: { name: English, shortName: en }
  de: { name: Deutsch, shortName: de }
languages:
  en:
    best: BEST {score}
    stage: STAGE {n}
    warning: WARNING
    cleared: STAGE CLEAR
    game-over: GAME OVER
    high-scores: HIGH SCORES
    continue: Press {key}
    help: Tap to fire, hold to charge the lance
    action.fire: Fire
    action.start: Start
    action.graph: Network graph
    online: Play online
    mods: Mods
    mods-help: Mods lie in the folder "mods". Online, those of the host or the server count.
    name: Your name
    address: Server address
    password: Password
    if-needed: if there is one
    connect: Connect
    connecting: Connecting…
    disconnect: Disconnect
    host: Host a game
    public: Let other computers join my game
    hosting: You are hosting on {0}.
    rooms: Rooms
    room: Room
    pilots: Pilots
    state: State
    seats: "{0} of {1}"
    in-flight: In flight
    waiting: Waiting
    no-rooms: No room is open yet.
    room-name: Name of a new room
    create: Open a room
    join: Join
    quick: Take any seat
    free-seat: Free seat
    kick: Remove
    is-ready: is ready
    is-not-ready: is not ready
    ready: Ready
    not-yet: Not yet
    leave-room: Leave the room
    say: Say something…
    starts-when-ready: The game starts when everyone is ready.
    starts-in: "The game starts in {n, plural, one {# second} other {# seconds}}."
    closing: "The server shuts down in {n, plural, one {# second} other {# seconds}}."
    you: YOU
    joined: Pilot {n} joins
    dropped: Pilot {n} has lost the connection
    returned: Pilot {n} is back
    left: Pilot {n} has left
    graph.ping: Round trip, ms
    graph.loss: Loss, %
    graph.down: Received, B/s
    graph.up: Sent, B/s
    graph.corrections: Corrections
    steam.open: Play through Steam
    steam.title: Games on Steam
    steam.host: Host
    steam.searching: Searching…
    steam.none: No game was found.
    steam.search: Search again
    steam.address: Your address
    steam.reachable: where others can reach you
    steam.friends: Only for friends
    steam.invite: Invite friends
    why.no-lobby: That game is no longer open.
    why.steam: Steam could not do that.
    why.stopped: The server has shut down.
    why.password: The password is wrong.
    why.name: Enter a name of up to 32 characters.
    why.update: Update the game to join this server.
    why.outdated: The server runs an older version of the game.
    why.server-full: The server is full.
    why.lost: The connection has ended.
    why.unreachable: The server cannot be reached.
    why.identity: The server's identity has changed.
    why.cannot-host: The game could not be hosted.
    why.no-room: That room has closed.
    why.room-full: That room is full.
    why.kicked: The room's owner has removed you.
    why.too-fast: You are writing too fast.
    why.failed: The game ended with an error on the server.
    why.refused: The server has refused that.
  de:
    best: REKORD {score}
    stage: SEKTOR {n}
    warning: WARNUNG
    cleared: SEKTOR GESCHAFFT
    game-over: SPIEL VORBEI
    high-scores: BESTENLISTE
    continue: Weiter mit {key}
    help: Tippen feuert, Halten lädt die Lanze
    action.fire: Feuer
    action.start: Start
    action.graph: Netzwerkdiagramm
    online: Online spielen
    mods: Mods
    mods-help: Mods liegen im Ordner „mods“. Online gelten die des Gastgebers oder des Servers.
    name: Dein Name
    address: Serveradresse
    password: Passwort
    if-needed: falls nötig
    connect: Verbinden
    connecting: Verbinde …
    disconnect: Trennen
    host: Spiel hosten
    public: Andere Computer dürfen meinem Spiel beitreten
    hosting: Du hostest auf {0}.
    rooms: Räume
    room: Raum
    pilots: Piloten
    state: Status
    seats: "{0} von {1}"
    in-flight: Im Flug
    waiting: Wartet
    no-rooms: Noch ist kein Raum offen.
    room-name: Name eines neuen Raums
    create: Raum öffnen
    join: Beitreten
    quick: Freien Platz nehmen
    free-seat: Freier Platz
    kick: Entfernen
    is-ready: ist bereit
    is-not-ready: ist nicht bereit
    ready: Bereit
    not-yet: Noch nicht
    leave-room: Raum verlassen
    say: Schreib etwas …
    starts-when-ready: Das Spiel beginnt, wenn alle bereit sind.
    starts-in: "Das Spiel beginnt in {n, plural, one {# Sekunde} other {# Sekunden}}."
    closing: "Der Server wird in {n, plural, one {# Sekunde} other {# Sekunden}} beendet."
    you: DU
    joined: Pilot {n} ist dabei
    dropped: Pilot {n} hat die Verbindung verloren
    returned: Pilot {n} ist zurück
    left: Pilot {n} ist gegangen
    graph.ping: Umlaufzeit, ms
    graph.loss: Verlust, %
    graph.down: Empfangen, B/s
    graph.up: Gesendet, B/s
    graph.corrections: Korrekturen
    steam.open: Über Steam spielen
    steam.title: Spiele auf Steam
    steam.host: Gastgeber
    steam.searching: Suche läuft …
    steam.none: Es wurde kein Spiel gefunden.
    steam.search: Erneut suchen
    steam.address: Deine Adresse
    steam.reachable: wo andere dich erreichen
    steam.friends: Nur für Freunde
    steam.invite: Freunde einladen
    why.no-lobby: Dieses Spiel ist nicht mehr offen.
    why.steam: Das hat bei Steam nicht geklappt.
    why.stopped: Der Server wurde beendet.
    why.password: Das Passwort ist falsch.
    why.name: Gib einen Namen mit bis zu 32 Zeichen ein.
    why.update: Aktualisiere das Spiel, um diesem Server beizutreten.
    why.outdated: Auf dem Server läuft eine ältere Version des Spiels.
    why.server-full: Der Server ist voll.
    why.lost: Die Verbindung wurde beendet.
    why.unreachable: Der Server ist nicht erreichbar.
    why.identity: Die Identität des Servers hat sich geändert.
    why.cannot-host: Das Spiel konnte nicht gehostet werden.
    why.no-room: Dieser Raum wurde geschlossen.
    why.room-full: Dieser Raum ist voll.
    why.kicked: Du wurdest aus diesem Raum entfernt.
    why.too-fast: Du schreibst zu schnell.
    why.failed: Das Spiel endete mit einem Fehler auf dem Server.
    why.refused: Der Server hat das abgelehnt.

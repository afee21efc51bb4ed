# The texts of the ready-made screens. Model-written; no native speaker has reviewed them.
ui.play: Spielen
ui.new_game: Neues Spiel
ui.continue: Fortsetzen
ui.resume: Weiter
ui.restart: Neu starten
ui.main_menu: Hauptmenü
ui.credits: Mitwirkende
ui.options: Einstellungen
ui.quit: Beenden
ui.menu: Menü
ui.paused: Pause
ui.back: Zurück
ui.yes: Ja
ui.no: Nein
ui.ok: OK
ui.cancel: Abbrechen
ui.sure: Bist du sicher?
ui.lose_progress: Nicht gespeicherter Fortschritt geht verloren.
ui.reset: Zurücksetzen
ui.percent: "{0} %"
ui.save: Spiel speichern
ui.load: Spiel laden
ui.slot.numbered: Platz {0}
ui.slot.auto: Automatisch
ui.slot.empty: Leer
ui.slot.damaged: Beschädigt
ui.slot.newer: Mit einer neueren Spielversion gespeichert
ui.slot.unreadable: Nicht lesbar
ui.slot.lost: Dieser Spielstand ist beschädigt und hat keine frühere Version.
ui.slot.restore_ask: Dieser Spielstand ist beschädigt. Zur früheren Version ({0}) zurückkehren?
ui.slot.restore: Wiederherstellen
ui.slot.overwrite_ask: Diesen Spielstand durch das laufende Spiel ersetzen?
ui.slot.overwrite: Überschreiben
ui.slot.delete_ask: Diesen Spielstand löschen? Das lässt sich nicht rückgängig machen.
ui.slot.delete: Löschen
ui.slot.saved: Das Spiel wurde gespeichert.
ui.slot.failed: Das hat nicht geklappt
ui.slot.disk_full: Der Datenträger ist voll. Schaffe Platz und versuche es erneut.
ui.slot.read_only: In den Ordner der Spielstände kann nicht geschrieben werden.
ui.age.now: gerade eben
ui.age.minutes: "{0, plural, one {vor # Minute} other {vor # Minuten}}"
ui.age.hours: "{0, plural, one {vor # Stunde} other {vor # Stunden}}"
ui.age.days: "{0, plural, one {vor # Tag} other {vor # Tagen}}"
ui.video: Grafik
ui.video.mode: Anzeigemodus
ui.video.windowed: Fenster
ui.video.borderless: Randlos
ui.video.fullscreen: Vollbild
ui.video.monitor: Bildschirm
ui.video.primary: Hauptbildschirm
ui.video.size: Fenstergröße
ui.video.resolution: Auflösung
ui.video.desktop: Wie der Desktop
ui.video.vsync: Vertikale Synchronisation
ui.video.frame_cap: Bildratenbegrenzung
ui.video.unlimited: Unbegrenzt
ui.video.ui_scale: Größe der Oberfläche
ui.video.keep_ask: Einstellungen beibehalten?
ui.video.reverting: Zurück in {0} s.
ui.video.keep: Beibehalten
ui.video.revert: Verwerfen
ui.audio: Ton
ui.audio.mute: Ton ausschalten
bus.master: Gesamtlautstärke
bus.music: Musik
bus.effects: Effekte
ui.controls: Steuerung
ui.controls.keyboard: Tastatur und Maus
ui.controls.pad: Controller
ui.controls.player: Spieler {0}
ui.controls.press_key: Drücke eine Taste oder Maustaste.
ui.controls.press_pad: Drücke eine Controller-Taste oder bewege einen Stick.
ui.controls.remove_hint: Zum Entfernen {0} erneut drücken.
ui.controls.waiting: Abbruch in {0} s.
ui.controls.remove_ask: "{0} von dieser Aktion entfernen?"
ui.controls.remove: Entfernen
ui.controls.conflict: "{0} ist schon belegt mit:"
ui.controls.take: Nur hier verwenden
ui.controls.share: Für beides verwenden
ui.controls.dead_zone: Totzone der Sticks
ui.controls.reset_ask: Die gesamte Steuerung wird zurückgesetzt.
action.up: Hoch
action.down: Runter
action.left: Links
action.right: Rechts
action.pause: Pause
action.jump: Springen
action.confirm: Bestätigen
control.Space: Leertaste
control.Up: Pfeil hoch
control.Down: Pfeil runter
control.Left: Pfeil links
control.Right: Pfeil rechts
control.MouseLeft: Linksklick
control.MouseRight: Rechtsklick
control.MouseMiddle: Mittelklick
control.MouseBack: Maus 4
control.MouseForward: Maus 5
control.WheelUp: Mausrad hoch
control.WheelDown: Mausrad runter
control.WheelLeft: Mausrad links
control.WheelRight: Mausrad rechts
control.PadUp: Kreuz hoch
control.PadDown: Kreuz runter
control.PadLeft: Kreuz links
control.PadRight: Kreuz rechts
control.LeftStickUp: L-Stick hoch
control.LeftStickDown: L-Stick runter
control.LeftStickLeft: L-Stick links
control.LeftStickRight: L-Stick rechts
control.RightStickUp: R-Stick hoch
control.RightStickDown: R-Stick runter
control.RightStickLeft: R-Stick links
control.RightStickRight: R-Stick rechts
ui.language: Sprache
ui.appearance: Darstellung
ui.appearance.theme: Farbschema
ui.appearance.text_size: Textgröße
ui.appearance.reduced_motion: Bewegung reduzieren
ui.keyboard.shift: Umschalt
ui.keyboard.space: Leerzeichen
ui.keyboard.delete: Löschen
ui.keyboard.line: Neue Zeile
ui.keyboard.done: Fertig
theme.dark: Dunkel
theme.light: Hell
theme.high_contrast: Hoher Kontrast

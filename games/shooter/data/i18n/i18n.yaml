# The German texts are model-written.
version: 1
languagesInfo:
  en: { name: English, shortName: en }
  de: { name: Deutsch, shortName: de }
languages:
  en:
    start: Press {key} to start
    help: "Tap {fire} to fire. Hold it to charge the lance.\n{language}: Deutsch"
    best: BEST {score}
    stage: STAGE {n}
    warning: WARNING
    cleared: STAGE CLEAR
    paused: PAUSED
    game-over: GAME OVER
    high-scores: HIGH SCORES
    continue: Press {key}
  de:
    start: Mit {key} starten
    help: "{fire} tippen zum Feuern, halten zum Aufladen der Lanze.\n{language}: English"
    best: REKORD {score}
    stage: SEKTOR {n}
    warning: WARNUNG
    cleared: SEKTOR GESCHAFFT
    paused: PAUSE
    game-over: SPIEL VORBEI
    high-scores: BESTENLISTE
    continue: Weiter mit {key}

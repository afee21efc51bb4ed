# The German text is model-written.
version: 1
languages:
  en:
    sighted.medusa: MEDUSAE ADRIFT
  de:
    sighted.medusa: MEDUSEN VORAUS

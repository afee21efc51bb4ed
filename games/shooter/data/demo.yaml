# Starts a game and flies the first stage, weaving and firing, up to the boss.
version: 1
events:
  - { tick: 30, key: Enter }
  - { tick: 60, action: fire, every: 7, times: 84 }
  - { tick: 660, action: fire, hold: 70 }
  - { tick: 740, action: fire, every: 7, times: 300 }
  - { tick: 2860, action: fire, hold: 70, every: 80, times: 10 }
  - { tick: 100, action: up, hold: 16 }
  - { tick: 290, action: down, hold: 34 }
  - { tick: 400, action: up, hold: 18 }
  - { tick: 430, action: right, hold: 30 }
  - { tick: 700, action: left, hold: 25 }
  - { tick: 900, action: up, hold: 22, every: 240, times: 11 }
  - { tick: 960, action: down, hold: 44, every: 240, times: 11 }
  - { tick: 1060, action: up, hold: 22, every: 240, times: 11 }

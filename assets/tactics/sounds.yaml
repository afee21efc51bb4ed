select:
  - { wave: sine, from: 740, length: 0.06, volume: 0.25 }
  - { wave: sine, from: 1110, delay: 0.05, length: 0.12, volume: 0.2 }
refuse:
  - { wave: triangle, from: 190, to: 140, length: 0.16, volume: 0.35 }
thrust:
  - { wave: noise, from: 900, to: 2400, length: 0.5, attack: 0.12, volume: 0.5, low_pass: 900 }
  - { wave: saw, from: 60, to: 95, length: 0.45, attack: 0.08, volume: 0.25, low_pass: 400 }
guns:
  - { wave: saw, from: 1100, to: 180, length: 0.12, volume: 0.25, low_pass: 4000 }
  - { wave: saw, from: 1000, to: 170, delay: 0.07, length: 0.12, volume: 0.25, low_pass: 4000 }
  - { wave: saw, from: 900, to: 150, delay: 0.14, length: 0.12, volume: 0.25, low_pass: 4000 }
  - { wave: noise, from: 3800, to: 500, delay: 0.22, length: 0.3, decay: 2.5, volume: 0.45, low_pass: 3000 }
lance:
  - { wave: sine, from: 300, to: 1800, length: 0.2, attack: 0.15, decay: 0.2, volume: 0.2 }
  - { wave: saw, from: 520, to: 80, delay: 0.18, length: 0.55, volume: 0.4, vibrato: 0.05, low_pass: 3000 }
  - { wave: sine, from: 130, to: 40, delay: 0.2, length: 0.4, volume: 0.55 }
repair:
  - { wave: sine, from: 523, length: 0.25, volume: 0.22 }
  - { wave: sine, from: 659, delay: 0.1, length: 0.25, volume: 0.22 }
  - { wave: sine, from: 988, delay: 0.2, length: 0.45, volume: 0.22, vibrato: 0.01 }
blast:
  - { wave: noise, from: 2200, to: 70, delay: 0.25, length: 1.4, decay: 2.2, volume: 0.85, low_pass: 2200 }
  - { wave: sine, from: 100, to: 26, delay: 0.25, length: 0.9, volume: 0.75 }
jump:
  - { wave: saw, from: 70, to: 900, length: 0.4, attack: 0.25, decay: 0.4, volume: 0.22, low_pass: 1800 }
  - { wave: sine, from: 160, to: 45, delay: 0.36, length: 0.4, volume: 0.5 }
own_turn:
  - { wave: triangle, from: 440, length: 0.3, volume: 0.22 }
  - { wave: triangle, from: 659, delay: 0.12, length: 0.5, volume: 0.22 }
enemy_turn:
  - { wave: saw, from: 165, length: 0.3, volume: 0.22, low_pass: 900 }
  - { wave: saw, from: 117, delay: 0.16, length: 0.55, volume: 0.25, low_pass: 900 }

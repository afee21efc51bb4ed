shot:
  - { wave: pulse, from: 1500, to: 380, length: 0.11, volume: 0.22 }
charged:
  - { wave: triangle, from: 880, length: 0.07, volume: 0.3 }
  - { wave: triangle, from: 1760, delay: 0.06, length: 0.2, volume: 0.3 }
beam:
  - { wave: saw, from: 900, to: 70, length: 0.55, volume: 0.4, vibrato: 0.08 }
  - { wave: noise, from: 9000, to: 700, length: 0.45, volume: 0.3 }
  - { wave: sine, from: 160, to: 45, length: 0.35, volume: 0.6 }
hit:
  - { wave: noise, from: 7000, to: 2500, length: 0.045, volume: 0.25 }
  - { wave: square, from: 330, to: 220, length: 0.04, volume: 0.12 }
blast:
  - { wave: noise, from: 3600, to: 220, length: 0.45, decay: 2.2, volume: 0.65, low_pass: 4200 }
  - { wave: sine, from: 140, to: 38, length: 0.25, volume: 0.55 }
big_blast:
  - { wave: noise, from: 2600, to: 60, length: 1.5, decay: 2, volume: 0.9, low_pass: 2600 }
  - { wave: sine, from: 110, to: 24, length: 0.9, volume: 0.8 }
enemy_shot:
  - { wave: triangle, from: 260, to: 620, length: 0.12, volume: 0.3 }
pickup:
  - { wave: square, from: 659, length: 0.08, volume: 0.2 }
  - { wave: square, from: 831, delay: 0.06, length: 0.08, volume: 0.2 }
  - { wave: square, from: 988, delay: 0.12, length: 0.08, volume: 0.2 }
  - { wave: square, from: 1319, delay: 0.18, length: 0.25, volume: 0.2 }
warning:
  - { wave: saw, from: 330, to: 520, length: 0.6, attack: 0.05, decay: 0.3, volume: 0.3, low_pass: 2200 }
  - { wave: saw, from: 330, to: 520, delay: 0.8, length: 0.6, attack: 0.05, decay: 0.3, volume: 0.3, low_pass: 2200 }
  - { wave: saw, from: 330, to: 520, delay: 1.6, length: 0.6, attack: 0.05, decay: 0.3, volume: 0.3, low_pass: 2200 }

jump:
  - { wave: pulse, from: 290, to: 720, length: 0.13, volume: 0.2, low_pass: 3600 }
land:
  - { wave: noise, from: 900, to: 300, length: 0.06, volume: 0.2, low_pass: 1200 }
coin:
  - { wave: triangle, from: 1175, length: 0.06, decay: 0.4, volume: 0.28 }
  - { wave: triangle, from: 1760, delay: 0.05, length: 0.22, volume: 0.28 }
gem:
  - { wave: triangle, from: 784, length: 0.2, volume: 0.3 }
  - { wave: triangle, from: 1175, delay: 0.08, length: 0.2, volume: 0.3 }
  - { wave: triangle, from: 1480, delay: 0.16, length: 0.2, volume: 0.3 }
  - { wave: triangle, from: 1976, delay: 0.24, length: 0.6, volume: 0.3, vibrato: 0.006 }
item:
  - { wave: square, from: 523, length: 0.09, volume: 0.16, low_pass: 3000 }
  - { wave: square, from: 784, delay: 0.08, length: 0.22, volume: 0.16, low_pass: 3000 }
stomp:
  - { wave: sine, from: 520, to: 110, length: 0.14, volume: 0.55 }
  - { wave: noise, from: 3000, to: 600, length: 0.08, volume: 0.22 }
hurt:
  - { wave: saw, from: 620, to: 130, length: 0.3, volume: 0.3, vibrato: 0.1, low_pass: 2600 }
  - { wave: noise, from: 2200, to: 400, length: 0.12, volume: 0.25 }
spring:
  - { wave: triangle, from: 150, to: 820, length: 0.32, volume: 0.45, vibrato: 0.12 }
lantern:
  - { wave: noise, from: 700, to: 5000, length: 0.3, attack: 0.08, volume: 0.16, low_pass: 2400 }
  - { wave: sine, from: 659, delay: 0.1, length: 0.4, volume: 0.28 }
  - { wave: sine, from: 988, delay: 0.22, length: 0.6, volume: 0.28 }
gate:
  - { wave: noise, from: 500, to: 90, length: 0.5, decay: 1, volume: 0.5, low_pass: 900 }
  - { wave: square, from: 1400, length: 0.04, volume: 0.15 }
fanfare:
  - { wave: pulse, from: 392, length: 0.14, decay: 0.4, volume: 0.2 }
  - { wave: pulse, from: 523, delay: 0.14, length: 0.14, decay: 0.4, volume: 0.2 }
  - { wave: pulse, from: 659, delay: 0.28, length: 0.14, decay: 0.4, volume: 0.2 }
  - { wave: pulse, from: 880, delay: 0.42, length: 0.28, decay: 0.4, volume: 0.2 }
  - { wave: pulse, from: 784, delay: 0.7, length: 0.14, decay: 0.4, volume: 0.2 }
  - { wave: pulse, from: 1047, delay: 0.84, length: 1.1, volume: 0.2, vibrato: 0.008 }
  - { wave: triangle, from: 659, delay: 0.84, length: 1.1, volume: 0.25 }
  - { wave: triangle, from: 131, delay: 0.84, length: 1.1, volume: 0.35 }

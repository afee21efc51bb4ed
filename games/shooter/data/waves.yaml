# One stage. It repeats, faster each time. The field is 270 high, and times are in seconds.
enemies:
  dart: { health: 1, speed: 105, points: 100 }
  gunner: { health: 5, speed: 110, points: 300 }
  mine: { health: 3, speed: 42, points: 150 }
  hunter: { health: 3, speed: 330, points: 250 }
  carrier: { health: 2, speed: 55, points: 50 }
  boss: { health: 220, speed: 85, points: 10000 }

waves:
  - { at: 2, enemy: dart, y: 90, count: 6, gap: 0.25 }
  - { at: 4.5, enemy: dart, y: 180, count: 6, gap: 0.25 }
  - { at: 6, enemy: carrier, y: 135, drop: spread }
  - { at: 9, enemy: gunner, y: 70 }
  - { at: 9.5, enemy: gunner, y: 200 }
  - { at: 11, enemy: dart, y: 134, count: 8, gap: 0.22 }
  - { at: 14, enemy: mine, count: 6, gap: 0.9 }
  - { at: 16, enemy: carrier, y: 90, drop: missiles }
  - { at: 19, enemy: hunter, count: 3, gap: 1.1 }
  - { at: 22.5, enemy: dart, y: 70, count: 7, gap: 0.22 }
  - { at: 22.5, enemy: dart, y: 200, count: 7, gap: 0.22, drop: shield }
  - { at: 26, enemy: gunner, count: 3, gap: 0.6 }
  - { at: 28, enemy: carrier, y: 170, drop: spread }
  - { at: 30, enemy: hunter, count: 4, gap: 0.8 }
  - { at: 32, enemy: mine, count: 5, gap: 0.7 }
  - { at: 35, enemy: dart, y: 110, count: 10, gap: 0.2 }
  - { at: 36.5, enemy: gunner, y: 50 }
  - { at: 36.5, enemy: gunner, y: 220 }
  - { at: 38, enemy: dart, y: 160, count: 10, gap: 0.2 }
  - { at: 40, enemy: carrier, y: 135, drop: shield }
  - { at: 47, enemy: boss, y: 135, drop: life }

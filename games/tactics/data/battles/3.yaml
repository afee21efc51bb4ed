goal: flagship
map: |
  . . . . ~ ~ . . . # # . . . .
   . . . . ~ . . % . # . . . . .
  . . . . . . . . . . . % . . .
   . . . . % . # . . . . . . ~ .
  . . . . . . # # . ~ . . . . .
   . . . . % . . . . ~ . . . ~ .
  . . . . . . . . . . . % . . .
   . # . ~ ~ . . % . # . . . . .
  # # . . ~ ~ . . . # # . . . .
fleet:
  - { class: corvette, at: [2, 1] }
  - { class: frigate, at: [3, 6] }
  - { class: lancer, at: [1, 3] }
  - { class: cruiser, at: [3, 4] }
  - { class: tender, at: [1, 5] }
  - { class: frigate, at: [3, 2] }
raiders:
  - { class: dreadnought, at: [13, 4], guards_until: 4 }
  - { class: cruiser, at: [10, 3] }
  - { class: frigate, at: [11, 6] }
  - { class: lancer, at: [12, 1], guards_until: 3 }
  - { class: corvette, at: [11, 8] }
  - { class: tender, at: [14, 6], guards_until: 4 }
  - { class: corvette, at: [7, 0], arrives: 5 }

goal: escort
map: |
  # # . . . ~ ~ . . . . # . . .
   # . . . ~ ~ ~ . % . . . . . .
  . . . . . . ~ . . . . ~ ~ . .
   . . . % . . . # . . . ~ . . .
  . . . . . . . # # . % . . . O
   . . . . . % . # . . . . . . .
  . . . . . . . . . . . # . . .
   . . . # . . . . ~ ~ . . . % .
  . . . # # . . % . ~ ~ . . . .
fleet:
  - { class: corvette, at: [3, 2] }
  - { class: frigate, at: [3, 6] }
  - { class: lancer, at: [1, 3] }
  - { class: cruiser, at: [3, 4] }
  - { class: freighter, at: [1, 5] }
raiders:
  - { class: corvette, at: [10, 1] }
  - { class: frigate, at: [11, 5] }
  - { class: lancer, at: [13, 3], guards_until: 4 }
  - { class: corvette, at: [12, 8] }
  - { class: corvette, at: [3, 0], arrives: 4 }
  - { class: frigate, at: [13, 0], arrives: 5 }
  - { class: corvette, at: [6, 8], arrives: 6 }

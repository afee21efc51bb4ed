# . space   # asteroid   ~ nebula   % debris   O gate. `at` is a column and a row, from 0.
goal: rout
map: |
  . . . . . . # # . . . . ~ ~ .
   . . . . . . # . . . % . ~ . .
  . . . . % . . . . . . . . . .
   . . . . . . . . # . . . . . .
  . . . . . % . . # # . . . . .
   . . . . . . . . . . % . . . .
  . . . . ~ ~ . . . . . . . . .
   . # . ~ ~ ~ . . % . . # . . .
  # # . . . ~ . . . . . # # . .
fleet:
  - { class: corvette, at: [2, 2] }
  - { class: frigate, at: [3, 4] }
  - { class: lancer, at: [1, 5] }
raiders:
  - { class: corvette, at: [12, 2] }
  - { class: frigate, at: [13, 4], guards_until: 4 }
  - { class: corvette, at: [12, 6] }

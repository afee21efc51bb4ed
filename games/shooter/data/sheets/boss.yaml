image: ../images/boss.png
cell: [94, 92]

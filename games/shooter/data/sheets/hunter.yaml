image: ../images/hunter.png
cell: [24, 15]

image: ../images/orb.png
cell: [9, 9]

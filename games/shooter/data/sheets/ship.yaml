image: ../images/ship.png
cell: [30, 15]

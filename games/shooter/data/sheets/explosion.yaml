image: ../images/explosion.png
cell: [40, 40]

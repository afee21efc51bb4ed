image: ../images/pickup.png
cell: [15, 15]

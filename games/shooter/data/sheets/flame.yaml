image: ../images/flame.png
cell: [12, 5]

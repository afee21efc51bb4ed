image: ../images/missile.png
cell: [10, 5]

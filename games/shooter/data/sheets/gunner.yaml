image: ../images/gunner.png
cell: [26, 21]

version: 1
image: ../images/heart.png
cell: [9, 9]

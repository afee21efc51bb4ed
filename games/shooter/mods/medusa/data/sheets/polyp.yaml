image: ../images/polyp.png
cell: [24, 17]

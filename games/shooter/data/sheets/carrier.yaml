image: ../images/carrier.png
cell: [23, 15]

image: ../images/medusa.png
cell: [48, 33]

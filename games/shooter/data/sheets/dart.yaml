image: ../images/dart.png
cell: [18, 15]

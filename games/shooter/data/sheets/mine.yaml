image: ../images/mine.png
cell: [19, 19]

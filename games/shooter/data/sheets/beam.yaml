image: ../images/beam.png
cell: [44, 18]

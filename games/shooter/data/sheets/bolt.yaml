image: ../images/bolt.png
cell: [12, 3]

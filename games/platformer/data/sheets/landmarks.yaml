version: 1
image: ../images/landmarks.png
cell: [26, 16]

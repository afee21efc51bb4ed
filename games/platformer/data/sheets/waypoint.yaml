version: 1
image: ../images/waypoint.png
cell: [14, 8]

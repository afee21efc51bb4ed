version: 1
image: ../images/beacon.png
cell: [22, 41]
animations:
  lit: { from: 1, to: 4, fps: 10 }

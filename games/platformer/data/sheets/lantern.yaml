version: 1
image: ../images/lantern.png
cell: [16, 30]
animations:
  lit: { from: 1, to: 2, fps: 6 }

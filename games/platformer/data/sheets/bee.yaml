version: 1
image: ../images/bee.png
cell: [14, 13]
animations:
  run: { from: 0, to: 1, fps: 20 }

version: 1
image: ../images/beetle.png
cell: [16, 13]
animations:
  run: { from: 0, to: 1, fps: 8 }

version: 1
image: ../images/slime.png
cell: [16, 12]
animations:
  run: { frames: [0, 1, 0, 2], fps: 7 }

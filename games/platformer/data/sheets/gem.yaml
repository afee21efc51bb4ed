version: 1
image: ../images/gem.png
cell: [13, 11]
animations:
  glint: { frames: [0, 0, 0, 0, 0, 0, 1, 2, 3], fps: 12 }

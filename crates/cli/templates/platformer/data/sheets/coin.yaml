version: 1
image: ../images/coin.png
cell: [10, 10]
animations:
  spin: { frames: [0, 0, 1, 2, 3], fps: 9 }

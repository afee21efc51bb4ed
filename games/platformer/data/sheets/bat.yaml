version: 1
image: ../images/bat.png
cell: [20, 13]
animations:
  run: { from: 0, to: 2, fps: 12, order: ping_pong }

version: 1
image: ../images/fox.png
cell: [22, 19]
animations:
  idle: { frames: [0, 1, 2, 3, 0, 1, 2, 3, 0, 4, 2, 3], fps: 5 }
  run: { from: 5, to: 10, fps: 14 }
  jump: { frames: [11] }
  fall: { frames: [12] }
  climb: { from: 13, to: 14, fps: 7 }
  hurt: { frames: [15], fps: 3, repeat: 1 }

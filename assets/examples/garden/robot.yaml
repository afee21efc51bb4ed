image: robot.png
cell: [16, 16]
pivot: [0.5, 1] # between the feet
animations:
  idle: { frames: [0, 0, 1, 1, 0, 0, 1, 2], fps: 5 }
  walk: { from: 3, to: 6, fps: 10 }
  wave: { from: 7, to: 9, fps: 10, order: ping_pong, repeat: 4 }

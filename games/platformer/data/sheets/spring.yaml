version: 1
image: ../images/spring.png
cell: [18, 15]
animations:
  idle: { frames: [0] }
  bounce: { frames: [1, 2, 2, 1, 0], fps: 18, repeat: 1 }

version: 1
image: ../images/props.png
cell: [16, 16]
animations:
  torch: { from: 16, to: 18, fps: 9 }

version: 1
count: 28
area: { ring: 4 }
life: [0.4, 0.7]
speed: [50, 90]
drag: 3
size: [3, 1]
color: ["#ffffff", "#2fd0c0"]
layer: 502

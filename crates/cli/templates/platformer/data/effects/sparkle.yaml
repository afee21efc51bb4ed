version: 1
count: 8
area: { ring: 2 }
life: [0.2, 0.35]
speed: [35, 60]
drag: 3
size: [2, 1]
color: ["#ffffff", "#ffd24d"]
layer: 502

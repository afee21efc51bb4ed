version: 1
count: 14
area: { circle: 4 }
life: [0.25, 0.5]
speed: [30, 80]
drag: 4
size: [6, 4, 1]
look: disc
color: ["#ffffff", "#dba6ff"]
layer: 502

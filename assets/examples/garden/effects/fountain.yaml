version: 1
rate: 40000
capacity: 100000
area: { circle: 6 }
life: [2, 3]
angle: -1.571
spread: 0.6
speed: [500, 1000]
gravity: [0, 620]
size: [4, 2]
color: ["#2050ff60", "#20c0ff80", "#c040ff60", "#ff408000"]
additive: true

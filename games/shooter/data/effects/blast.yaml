version: 1
look: { sheet: sheets/explosion.yaml }
area: { circle: 2 }
life: [0.4, 0.75]
speed: [0, 4]
size: 40
scale: [0.9, 1.2]
color: "#ffffff"
capacity: 256

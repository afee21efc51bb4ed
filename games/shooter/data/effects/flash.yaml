version: 1
look: glow
count: 1
life: 0.4
speed: 0
size: [70, 110]
color: ["#ff8a2ec0", "#ff8a2e30", "#ff8a2e00"]
additive: true
layer: 9
capacity: 64

version: 1
count: 400
capacity: 8000
area: { ring: 10 }
life: [0.6, 1.4]
speed: [100, 700]
drag: 2.5
gravity: [0, 200]
stretch: 0.05
look: glow
size: [16, 8]
color: ["#ffffff", "#ffcf3f", "#ee474400"]
additive: true

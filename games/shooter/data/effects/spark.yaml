version: 1
life: [0.2, 0.7]
speed: [30, 150]
drag: 2.5
stretch: 0.025
size: 1
color: ["#ffffff", "#ffffff", "#ffffff00"]
additive: true

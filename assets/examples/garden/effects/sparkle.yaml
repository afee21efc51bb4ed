version: 1
count: 24
life: [0.3, 0.6]
speed: [30, 80]
drag: 4
size: [2, 1]
color: ["#ffffff", "#73eff7", "#41a6f600"]
layer: 600 # over the lighting

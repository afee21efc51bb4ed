version: 1
count: 36
life: [0.4, 0.9]
speed: [40, 130]
gravity: [0, 140]
drag: 2
size: [3, 1]
color: ["#fff7e8", "#ffd24d", "#f5822e"]
layer: 502

version: 1
rate: 16
area: { box: [12, 6] }
life: [0.8, 1.6]
speed: [22, 50]
angle: -1.57
spread: 0.9
size: [2, 1]
color: ["#fff3b0", "#f5822e", "#ee405800"]
layer: 502

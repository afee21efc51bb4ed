version: 1
count: 6
area: { box: [8, 2] }
life: [0.15, 0.35]
speed: [12, 36]
angle: -1.57
spread: 3
size: [3, 1]
color: ["#fff7e8d0", "#fff7e860"]

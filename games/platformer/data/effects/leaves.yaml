version: 1
rate: 4
area: { box: [460, 240] }
life: [3, 5]
speed: [16, 30]
angle: 2.6
spread: 0.6
size: 2
color: ["#ffc85c00", "#ffc85c", "#f2923a", "#d9602e00"]

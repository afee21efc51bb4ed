version: 1
rate: 9
area: { box: [420, 240] }
life: [3, 5]
speed: [2, 8]
size: 1
color: ["#b4f6e000", "#b4f6e0", "#b4f6e000"]
layer: 502

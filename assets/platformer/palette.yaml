k: ["#1f1630"]
w: ["#fff7e8"]
e: ["#e3c4a8"] # cream in shadow
o: ["#f5822e"] # fur
O: ["#c24d2c"]
d: ["#5a2c38"]
t: ["#2fd0c0"] # scarf
T: ["#1a8794"]
Y: ["#ffe378"]
A: ["#f2a836"]
R: ["#ee4058"]
P: ["#ff9fae"]
C: ["#b4f6ff"]
x: ["#4a3f63"]
n: ["#e0a868"] # wood, flat
N: ["#b0703f"]
M: ["#7a4536"]
l: ["#a9e05a"] # leaves, flat
L: ["#4fae4c"]
J: ["#2b7a4c"]
y: ["#b8622c", "#f2a836", "#ffd24d", "#fff3b0"]
r: ["#7a2048", "#bd2c50", "#ee4058", "#ff8f8a"]
b: ["#27408f", "#2f7ad6", "#4fc0f0", "#b4f6ff"]
v: ["#3d2670", "#6a3cab", "#a062dd", "#dba6ff"]
s: ["#4a3f63", "#6f6a8c", "#a09fb8", "#dcdce6"] # stone and steel
G: ["#17402f", "#2b7a4c", "#3c9a4c", "#6cc44e", "#b8ea64"] # grass
D: ["#33202e", "#5c3434", "#7a4536", "#a3653f", "#c98f58"] # earth
B: ["#2a1b38", "#513a5c", "#76546c", "#9c7478", "#d0a48a"] # bricks
H: ["#3a2a2e", "#8a5a30", "#b8772f", "#e0a83c", "#ffe08a"] # dry grass
K: ["#14122b", "#2f3058", "#464c7c", "#646fa0", "#8f9fc6"] # cave rock
Q: ["#0f2a3a", "#176070", "#1a8794", "#2fd0c0", "#b4f6e0"] # cave moss
F: ["#1f5c48", "#2b7a4c", "#3c9a4c", "#62b84e", "#9ad85a"] # treetops
U: ["#6e2440", "#a83a3c", "#d9602e", "#f2923a", "#ffc85c"] # autumn treetops
"1": ["#4a94e0", "#5aa8ea", "#74bef0", "#96d4f4", "#bce6f2", "#def4ea"] # day
"2": ["#d2e6f8", "#ffffff"]
"3": ["#a6d0e6", "#7fa8d8", "#98bfe4", "#cfe2f6", "#f6fbff"]
"4": ["#5fae9c", "#6cbc9c", "#82cc9c", "#aae0a4"]
"5": ["#2f6f6e", "#38827a", "#4a9880"]
"6": ["#35265e", "#54307a", "#843c84", "#bd4f80", "#ea7470", "#fca468", "#ffd486"] # dusk
"7": ["#c4588a", "#ffa590"]
"8": ["#e0807a", "#9a4c86", "#b85c84", "#d888a0", "#ffc4a8"]
"9": ["#522f68", "#5e3570", "#8a4a7c"]
"0": ["#262450", "#2f3268", "#364484", "#3a609c"] # underground
I: ["#34376e", "#414c8a", "#5268a4"]
Z: ["#201e42", "#2c2b5a", "#404478"]
W: ["#27539c", "#2f72bd", "#48a0d8", "#d8f4f4", "#f2d496"] # sea and sand
S: ["#843c84", "#d888a0", "#ffe0d0", "#ffffff"] # stars

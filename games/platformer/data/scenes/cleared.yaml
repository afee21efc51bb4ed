version: 1
include: [prefabs/screen.yaml]
background: "#1f163060"
modules: [tally, hints]
on:
  confirm: { switch: world_map }
entities:
  card: card
  heading: { prefab: heading, position: [160, 42], text: cleared }
  gems: { prefab: gems, position: [160.5, 70.5] }
  time: { prefab: words, position: [160, 92], text: time, gauge: { of: seconds } }
  falls: { prefab: words, position: [160, 105], text: falls, gauge: { of: falls } }
  coins: { prefab: coins, position: [150, 120] }
  onward: { prefab: prompt, position: [160, 143], hint: press-on }
